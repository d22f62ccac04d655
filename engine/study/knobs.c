#include "engine/study/knobs.h"

#include <math.h>

#include "engine/core/maths.h"

/* A number changes by up to this factor at once, and more often by a little. */
static const double widest_turn = 4;

static Record *record_of(const Knob *knob, const Design *design) {
    return knob->of_link ? &design->links[knob->index].settings
                         : &design->components[knob->index].settings;
}

static void add_knobs(Knobs *knobs, const Design *design, const Terms *terms, Knob knob) {
    const Record *record = record_of(&knob, design);
    const Component *component = knob.of_link ? NULL : &design->components[knob.index];
    for (const Searched *each = design->world->advice->searched; each->name != NULL; each++) {
        knob.setting = schema_find(record->schema, each->name, NULL);
        if (knob.setting != NULL && knob.setting->role == SETTING_CHOICE &&
            record_applies(record, knob.setting) &&
            (!each->if_set || record_has(record, each->name)) &&
            terms_range(terms, component, knob.setting, &knob.minimum, &knob.maximum)) {
            knobs->items = memory_extend(knobs->items, knobs->count, sizeof *knobs->items);
            knobs->items[knobs->count++] = knob;
        }
    }
}

Knobs knobs_find(const Design *design, const Terms *terms) {
    Knobs knobs = {0};
    for (size_t i = 0; i < design->component_count; i++) {
        add_knobs(&knobs, design, terms, (Knob){.index = i});
    }
    for (size_t i = 0; i < design->link_count; i++) {
        add_knobs(&knobs, design, terms, (Knob){.of_link = true, .index = i});
    }
    return knobs;
}

static bool has_knob(const Knobs *knobs, Knob knob) {
    for (const Knob *each = knobs->items; each < knobs->items + knobs->count; each++) {
        if (each->of_link == knob.of_link && each->index == knob.index &&
            each->setting == knob.setting) {
            return true;
        }
    }
    return false;
}

static void add_used(Knobs *knobs, const Design *design, const Terms *terms, Knob knob) {
    const Record *record = record_of(&knob, design);
    const Component *component = knob.of_link ? NULL : &design->components[knob.index];
    while (schema_next(record->schema, &knob.setting)) {
        if (knob.setting->role == SETTING_CHOICE && setting_is_numeric(knob.setting) &&
            record_has(record, knob.setting->name) && !has_knob(knobs, knob) &&
            terms_range(terms, component, knob.setting, &knob.minimum, &knob.maximum)) {
            knobs->items = memory_extend(knobs->items, knobs->count, sizeof *knobs->items);
            knobs->items[knobs->count++] = knob;
        }
    }
}

void knobs_add_used(Knobs *knobs, const Design *design, const Terms *terms) {
    for (size_t i = 0; i < design->component_count; i++) {
        add_used(knobs, design, terms, (Knob){.index = i});
    }
    for (size_t i = 0; i < design->link_count; i++) {
        add_used(knobs, design, terms, (Knob){.of_link = true, .index = i});
    }
}

/* To a round value, and by at least one step where the range has room. */
static void turn_by(const Knob *knob, Design *design, double factor) {
    const Setting *setting = knob->setting;
    Record *record = record_of(knob, design);
    double present = record_number(record, setting->name);
    double value = setting_step(setting, present, factor > 1 ? 1 : -1);

    if (setting_is_numeric(setting)) {
        double scaled = study_round(present * factor);
        scaled = setting->type == SETTING_INTEGER ? floor(scaled + 0.5) : scaled;
        value = fmax(knob->minimum, fmin(scaled != present ? scaled : value, knob->maximum));
    }
    record_set_number(record, setting->name, value, NULL);
}

void knob_turn(const Knob *knob, Design *design, int direction) {
    turn_by(knob, design, direction > 0 ? 2 : 0.5);
}

static const Knob *any_knob(const Knobs *knobs, Stream stream, uint64_t draw) {
    uint64_t bits = random_bits(stream, random_dice(draw));
    return &knobs->items[random_below(bits, (uint32_t)knobs->count)];
}

void knobs_mutate(const Knobs *knobs, Design *design, Stream stream) {
    enum {
        DRAW_COUNT,
        DRAW_SIZE,
        DRAW_FIRST,
        DRAW_SECOND
    };
    double reach = 2 * random_uniform(stream, random_dice(DRAW_SIZE)) - 1;
    double factor = maths_power(widest_turn, reach * fabs(reach));
    const Knob *first = any_knob(knobs, stream, DRAW_FIRST);
    double before = record_number(record_of(first, design), first->setting->name);
    turn_by(first, design, factor);

    /* The second goes the other way: fewer and larger replicas, or less here and more there. */
    double after = record_number(record_of(first, design), first->setting->name);
    const Knob *second = any_knob(knobs, stream, DRAW_SECOND);
    if (random_uniform(stream, random_dice(DRAW_COUNT)) < 0.5 && second != first) {
        bool same_owner = second->index == first->index && before > 0 && after > 0;
        turn_by(second, design, same_owner ? before / after : 1 / factor);
    }
}

void knobs_cross(const Knobs *knobs, Design *design, const Design *other, Stream stream) {
    for (size_t i = 0; i < knobs->count; i++) {
        const Knob *knob = &knobs->items[i];
        if (random_uniform(stream, random_dice(i)) < 0.5) {
            record_take(record_of(knob, design), record_of(knob, other), knob->setting->name);
        }
    }
}
