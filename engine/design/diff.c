#include "engine/design/diff.h"

#include "base/memory.h"

/* Takes ownership of the three strings. */
static void add_change(Diff *diff, Part part, char *path, char *before, char *after) {
    diff->changes = memory_extend(diff->changes, diff->count, sizeof *diff->changes);
    Change *change = &diff->changes[diff->count++];
    change->part = part;
    change->path = path;
    change->before = before;
    change->after = after;
}

static char *spell_value(const Record *record, const Setting *setting);

/* Every setting that is off its default, after `heading`. */
static char *spell_record(const char *heading, const Record *record) {
    Text text = {0};
    text_add(&text, heading);
    const Setting *setting = NULL;
    while (schema_next(record->schema, &setting)) {
        bool is_shown = setting->required || record_has(record, setting->name);
        if (setting->role != SETTING_NOTE && is_shown) {
            char *value = spell_value(record, setting);
            text_addf(&text, "%s%s %s", text.length > 0 ? ", " : "", setting->name, value);
            free(value);
        }
    }
    return text_take(&text);
}

static char *spell_value(const Record *record, const Setting *setting) {
    if (setting->type != SETTING_LIST || !record_has(record, setting->name)) {
        return record_format(record, setting);
    }
    Text text = {0};
    RecordList list = record_list(record, setting->name);
    for (size_t i = 0; i < list.count; i++) {
        char *item = spell_record("", &list.items[i]);
        text_addf(&text, "%s(%s)", i > 0 ? " " : "", item);
        free(item);
    }
    return text_take(&text);
}

static bool same_effect(RecordList a, RecordList b) {
    Text texts[2] = {{0}};
    record_list_canonical_text(a, &texts[0]);
    record_list_canonical_text(b, &texts[1]);
    bool same = text_equal(text_string(&texts[0]), text_string(&texts[1]));
    text_free(&texts[0]);
    text_free(&texts[1]);
    return same;
}

static bool same_value(const Record *a, const Record *b, const Setting *setting) {
    const char *name = setting->name;
    if (!record_has(a, name) && !record_has(b, name)) {
        return true; /* even if the default follows from another setting, which is the change */
    }
    switch (setting->type) {
    case SETTING_TEXT:
        return text_equal(record_text(a, name), record_text(b, name));
    case SETTING_LIST:
        return same_effect(record_list(a, name), record_list(b, name));
    default:
        return record_number(a, name) == record_number(b, name) &&
               (setting->unset == NULL || record_has(a, name) == record_has(b, name));
    }
}

static void diff_records(Diff *diff, Part part, const char *owner, const Record *before,
                         const Record *after) {
    const Setting *setting = NULL;
    while (schema_next(before->schema, &setting)) {
        bool is_set = record_holds(before, setting) || record_holds(after, setting);
        if (is_set && setting->role != SETTING_NOTE && !same_value(before, after, setting)) {
            add_change(diff, part, text_format("%s.%s", owner, setting->name),
                       spell_value(before, setting), spell_value(after, setting));
        }
    }
}

/* One thing as each side has it; NULL where it is missing. */
static void diff_thing(Diff *diff, Part part, const char *path, const Record *before,
                       const Record *after) {
    if (before != NULL && after != NULL && before->schema == after->schema) {
        diff_records(diff, part, path, before, after);
        return;
    }
    add_change(diff, part, memory_copy_string(path),
               before != NULL ? spell_record(before->schema->name, before) : NULL,
               after != NULL ? spell_record(after->schema->name, after) : NULL);
}

static void diff_components(Diff *diff, const Design *before, const Design *after) {
    for (size_t i = 0; i < before->component_count; i++) {
        const Component *old = &before->components[i];
        const Component *kept = design_component(after, old->id, NULL);
        diff_thing(diff, PART_COMPONENT, old->id, &old->settings, kept ? &kept->settings : NULL);
    }
    for (size_t i = 0; i < after->component_count; i++) {
        const Component *added = &after->components[i];
        if (design_component(before, added->id, NULL) == NULL) {
            diff_thing(diff, PART_COMPONENT, added->id, NULL, &added->settings);
        }
    }
}

static void diff_links(Diff *diff, const Design *before, const Design *after) {
    for (size_t i = 0; i < before->link_count; i++) {
        const Link *old = &before->links[i];
        const Link *kept = design_link(after, old->from, old->to);
        diff_thing(diff, PART_LINK, link_name(old).text, &old->settings,
                   kept ? &kept->settings : NULL);
    }
    for (size_t i = 0; i < after->link_count; i++) {
        const Link *added = &after->links[i];
        if (design_link(before, added->from, added->to) == NULL) {
            diff_thing(diff, PART_LINK, link_name(added).text, NULL, &added->settings);
        }
    }
}

/* Faults have no ids. Equal ones are paired off, and the rest are paired in order as changes. */
static void diff_faults(Diff *diff, RecordList *before, RecordList *after) {
    for (size_t i = before->count; i-- > 0;) {
        for (size_t j = 0; j < after->count; j++) {
            if (same_effect((RecordList){&before->items[i], 1},
                            (RecordList){&after->items[j], 1})) {
                record_list_remove(before, i);
                record_list_remove(after, j);
                break;
            }
        }
    }
    for (size_t i = 0; i < before->count || i < after->count; i++) {
        add_change(diff, PART_FAULT, memory_copy_string("faults"),
                   i < before->count ? spell_record("", &before->items[i]) : NULL,
                   i < after->count ? spell_record("", &after->items[i]) : NULL);
    }
}

Diff diff_designs(const Design *before, const Design *after) {
    Design *a = design_canonical(before);
    Design *b = design_canonical(after);

    Diff diff = {0};
    diff_components(&diff, a, b);
    diff_links(&diff, a, b);
    diff_records(&diff, PART_WORKLOAD, "workload", &a->workload, &b->workload);
    diff_faults(&diff, &a->faults, &b->faults);

    design_free(a);
    design_free(b);
    return diff;
}

void diff_free(Diff *diff) {
    for (size_t i = 0; i < diff->count; i++) {
        free(diff->changes[i].path);
        free(diff->changes[i].before);
        free(diff->changes[i].after);
    }
    free(diff->changes);
    *diff = (Diff){0};
}

char *change_describe(const Change *change) {
    if (change->before == NULL) {
        return text_format("added %s: %s", change->path, change->after);
    }
    if (change->after == NULL) {
        return text_format("removed %s: %s", change->path, change->before);
    }
    return text_format("%s: %s to %s", change->path, change->before, change->after);
}

Json *diff_to_json(const Diff *diff) {
    Json *json = json_new_array();
    for (size_t i = 0; i < diff->count; i++) {
        Json *item = json_add_object(json, NULL);
        json_add_string(item, "path", diff->changes[i].path);
        json_add_string(item, "before", diff->changes[i].before);
        json_add_string(item, "after", diff->changes[i].after);

        char *text = change_describe(&diff->changes[i]);
        json_add_string(item, "text", text);
        free(text);
    }
    return json;
}

char *diff_describe(const Design *before, const Design *after) {
    Diff diff = diff_designs(before, after);
    Text text = {0};
    for (size_t i = 0; i < diff.count; i++) {
        char *change = change_describe(&diff.changes[i]);
        text_add_item(&text, "; ", change);
        free(change);
    }
    diff_free(&diff);
    return text_take(&text);
}
