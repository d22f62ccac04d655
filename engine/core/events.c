#include "engine/core/events.h"

enum {
    FIRST_RING = 8
};

static const Event no_event = {.time_ns = TIME_NEVER};

void events_reset(EventQueue *queue) {
    events_free(queue);
    queue->first_ns = TIME_NEVER;
}

void events_free(EventQueue *queue) {
    for (size_t seat = 0; seat < queue->capacity; seat++) {
        if (queue->seats[seat].lane != NULL) {
            free(queue->seats[seat].lane->ring);
        }
    }
    free(queue->tree);
    free(queue->seats);
    *queue = (EventQueue){0};
}

/* Seats */

static void add_seats(EventQueue *queue) {
    size_t taken = queue->capacity;
    size_t capacity = taken > 0 ? 2 * taken : 2;
    EventRank *tree = memory_resize(NULL, 2 * capacity, sizeof *tree);
    queue->seats = memory_resize(queue->seats, capacity, sizeof *queue->seats);
    for (size_t seat = 0; seat < taken; seat++) {
        tree[capacity + seat] = queue->tree[taken + seat];
    }
    for (size_t seat = taken; seat < capacity; seat++) {
        tree[capacity + seat] = (EventRank)TIME_NEVER << 64;
        queue->seats[seat] = (EventSeat){.next_free = (uint32_t)seat + 1};
    }
    for (size_t node = capacity - 1; node > 1; node--) {
        tree[node] = tree[2 * node] < tree[2 * node + 1] ? tree[2 * node] : tree[2 * node + 1];
    }

    free(queue->tree);
    queue->tree = tree;
    queue->capacity = (uint32_t)capacity;
}

static uint32_t take_seat(EventQueue *queue) {
    if (queue->first_free == queue->capacity) {
        add_seats(queue);
    }
    uint32_t seat = queue->first_free;
    queue->first_free = queue->seats[seat].next_free;
    return seat;
}

static inline void fill_seat(EventQueue *queue, uint32_t seat, const Event *event) {
    EventRank winner = events_seat(queue, seat, event);
    if (event->time_ns <= queue->first_ns) {
        events_crown(queue, winner);
    }
}

void events_seat_lane(EventQueue *queue, const Lane *lane) {
    fill_seat(queue, lane->seat, lane_at(lane, lane->head));
}

/* Lanes */

static bool is_stale(const Event *event) {
    return event->target->generation != event->generation;
}

/* Most time-outs are stale long before they are due, so dropping those keeps the ring small.
 * The first has a seat, and stays. */
static void drop_stale(Lane *lane) {
    uint32_t kept = lane->head + 1;
    for (uint32_t i = kept; i != lane->tail; i++) {
        *lane_at(lane, kept) = *lane_at(lane, i);
        kept += !is_stale(lane_at(lane, kept));
    }
    lane->tail = kept;
}

static void resize_ring(Lane *lane, uint32_t size) {
    Event *ring = memory_alloc(size, sizeof *ring);
    uint32_t count = lane->tail - lane->head;
    for (uint32_t i = 0; i < count; i++) {
        ring[i] = *lane_at(lane, lane->head + i);
    }
    free(lane->ring);

    lane->ring = ring;
    lane->mask = size - 1;
    lane->head = 0;
    lane->tail = count;
}

static void make_room(EventQueue *queue, Lane *lane) {
    if (lane->ring == NULL) {
        lane->seat = take_seat(queue);
        queue->seats[lane->seat].lane = lane;
        resize_ring(lane, FIRST_RING);
        return;
    }

    drop_stale(lane);
    if (lane->tail - lane->head > lane->mask / 4) {
        resize_ring(lane, 2 * (lane->mask + 1));
    }
}

static bool comes_last(const Lane *lane, int64_t time_ns, uint32_t order) {
    if (lane->head == lane->tail) {
        return true;
    }
    const Event *last = lane_at(lane, lane->tail - 1);
    return time_ns > last->time_ns || (time_ns == last->time_ns && order > last->order);
}

/* What is not simply a lane's next */

void events_push_aside(EventQueue *queue, Lane *lane, int64_t time_ns, uint32_t order,
                       Pooled *target) {
    if (lane == NULL || !comes_last(lane, time_ns, order)) {
        Event event = {
            .time_ns = time_ns, .order = order, .generation = target->generation, .target = target};
        fill_seat(queue, take_seat(queue), &event);
        return;
    }

    if (lane->tail - lane->head == lane->mask) {
        make_room(queue, lane);
    }
    events_append(queue, lane, time_ns, order, target);
}

Pooled *events_pop_aside(EventQueue *queue) {
    uint32_t seat = queue->first_seat;
    EventSeat first = queue->seats[seat];
    const Event *next = &no_event;
    if (first.lane == NULL) {
        queue->seats[seat].next_free = queue->first_free;
        queue->first_free = seat;
    } else {
        do {
            next = lane_at(first.lane, ++first.lane->head);
        } while (first.lane->head != first.lane->tail && is_stale(next));
    }
    events_crown(queue, events_seat(queue, seat, next));
    return first.target->generation == first.generation ? first.target : NULL;
}
