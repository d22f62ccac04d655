/* The event queue. Events come out by time, then in the order they went in.
 *
 * An event wakes a pooled item. It is never cancelled: if the item's generation has changed by
 * then, it is dropped. Events that mostly arrive in order of time, such as time-outs of one length,
 * should go through a lane, which keeps only its first in the tournament. A lane changes the cost
 * and never the order. */
#pragma once

#include <stdbool.h>

#include "engine/core/pool.h"
#include "engine/core/time.h"

typedef struct {
    int64_t time_ns;
    uint32_t order;
    uint32_t generation;
    Pooled *target;
} Event;

/* A zeroed Lane is empty. Once used it must stay where it is until the queue is reset or freed. */
typedef struct {
    Event *ring; /* from head to tail, where there is always one whose time is TIME_NEVER */
    uint32_t mask;
    uint32_t head;
    uint32_t tail;
    uint32_t seat;
    int64_t last_ns;
} Lane;

/* A time, then an order, then a seat, so that one comparison ranks two events. */
__extension__ typedef unsigned __int128 EventRank;

typedef struct {
    Pooled *target;
    uint32_t generation;
    uint32_t next_free; /* while it is empty */
    Lane *lane;         /* that owns it; NULL if it is lent to one event */
} EventSeat;

/* A tournament: each event in it has a seat at the foot of a binary tree, whose every node holds
 * the earlier of its two children. Unlike a heap it takes the same steps whatever the times are,
 * which leaves the processor no branch to mispredict.
 *
 * Reset a zeroed EventQueue before use. It takes at most 2^32 events between resets. */
typedef struct {
    /* The winner, kept apart. A new event seldom beats it, so the processor can go on to the winner
     * while it is still working out the new one's time and place. */
    int64_t first_ns;
    uint32_t first_seat;
    uint32_t pushed;

    EventRank *tree; /* the root's children are at 2 and 3, and seat s is at capacity + s */
    EventSeat *seats;
    uint32_t capacity;
    uint32_t first_free; /* capacity if there is none */
} EventQueue;

/* Empties the queue. The caller zeroes or frees its lanes afterwards. */
void events_reset(EventQueue *queue);
void events_free(EventQueue *queue);

/* For the functions below. */
void events_seat_lane(EventQueue *queue, const Lane *lane);
void events_push_aside(EventQueue *queue, Lane *lane, int64_t time_ns, uint32_t order,
                       Pooled *target);
Pooled *events_pop_aside(EventQueue *queue);

static inline Event *lane_at(const Lane *lane, uint32_t position) {
    return &lane->ring[position & lane->mask];
}

/* Returns the new winner. */
static inline EventRank events_seat(EventQueue *queue, uint32_t seat, const Event *event) {
    queue->seats[seat].target = event->target;
    queue->seats[seat].generation = event->generation;

    EventRank rank =
        (EventRank)(uint64_t)event->time_ns << 64 | ((uint64_t)event->order << 32 | seat);
    EventRank *tree = queue->tree;
    size_t node = (size_t)queue->capacity + seat;
    do {
        EventRank rival = tree[node ^ 1];
        tree[node] = rank;
        rank = rival < rank ? rival : rank;
        node /= 2;
    } while (node > 1);
    return rank;
}

static inline void events_crown(EventQueue *queue, EventRank winner) {
    queue->first_ns = (int64_t)(winner >> 64);
    queue->first_seat = (uint32_t)winner;
}

static inline void events_append(EventQueue *queue, Lane *lane, int64_t time_ns, uint32_t order,
                                 Pooled *target) {
    uint32_t tail = lane->tail++;
    bool was_empty = tail == lane->head;
    lane->last_ns = time_ns;
    Event *event = lane_at(lane, tail);
    lane_at(lane, tail + 1)->time_ns = TIME_NEVER;
    *event = (Event){
        .time_ns = time_ns, .order = order, .generation = target->generation, .target = target};
    if (was_empty) {
        events_seat_lane(queue, lane);
    }
}

/* A place in the order of insertion, for an event whose time is not yet known. */
static inline uint32_t events_take_order(EventQueue *queue) {
    return queue->pushed++;
}

/* `lane` may be NULL. */
static inline void events_push_in_order(EventQueue *queue, Lane *lane, int64_t time_ns,
                                        uint32_t order, Pooled *target) {
    if (lane != NULL && time_ns > lane->last_ns && lane->tail - lane->head < lane->mask) {
        events_append(queue, lane, time_ns, order, target);
    } else {
        events_push_aside(queue, lane, time_ns, order, target);
    }
}

static inline void events_push(EventQueue *queue, Lane *lane, int64_t time_ns, Pooled *target) {
    events_push_in_order(queue, lane, time_ns, events_take_order(queue), target);
}

/* Of the first event, stale or not; TIME_NEVER if there is none. */
static inline int64_t events_next_ns(const EventQueue *queue) {
    return queue->first_ns;
}

static inline bool events_first_is_stale(const EventQueue *queue) {
    if (events_next_ns(queue) == TIME_NEVER) {
        return false;
    }
    const EventSeat *first = &queue->seats[queue->first_seat];
    return first->target->generation != first->generation;
}

/* Removes the first event, which must exist. Returns its target, or NULL if it was stale. */
static inline Pooled *events_pop(EventQueue *queue) {
    uint32_t seat = queue->first_seat;
    EventSeat first = queue->seats[seat];
    if (first.lane == NULL || first.target->generation != first.generation) {
        return events_pop_aside(queue);
    }

    const Event *next = lane_at(first.lane, ++first.lane->head);
    pool_prefetch(next->target);
    events_crown(queue, events_seat(queue, seat, next));
    return first.target;
}
