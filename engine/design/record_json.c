/* Records to and from JSON. */
#include "base/memory.h"
#include "engine/design/record.h"

static bool is_listed(const char *const *names, const char *name) {
    for (; names != NULL && *names != NULL; names++) {
        if (text_equal(*names, name)) {
            return true;
        }
    }
    return false;
}

static bool fail_unknown(const Schema *schema, const char *const *others, const char *key,
                         Error *error) {
    Nearest nearest = {.wanted = key};
    for (; others != NULL && *others != NULL; others++) {
        nearest_offer(&nearest, *others);
    }
    const Setting *setting = NULL;
    while (schema_next(schema, &setting)) {
        nearest_offer(&nearest, setting->name);
    }
    return nearest_fail(&nearest, "setting", error);
}

static bool read_scalar(Record *record, const Setting *setting, const Json *value, Error *error) {
    double number = 0;
    switch (setting->type) {
    case SETTING_TEXT:
        return json_expect(value, JSON_STRING, error) &&
               record_set_text(record, setting->name, json_string(value), error);
    case SETTING_OPTION:
        return json_expect(value, JSON_STRING, error) &&
               setting_parse(setting, json_string(value), &number, error) &&
               record_set_number(record, setting->name, number, error);
    case SETTING_SWITCH:
        return json_expect(value, JSON_BOOL, error) &&
               record_set_number(record, setting->name, json_bool(value), error);
    default:
        return json_expect(value, JSON_NUMBER, error) &&
               record_set_number(record, setting->name, json_number(value), error);
    }
}

static bool read_value(Record *record, const Setting *setting, const Json *value, const char *place,
                       Error *error) {
    record_clear(record, setting->name);
    if (json_type(value) == JSON_NULL && !setting->required) {
        /* Scripts write null for a number that went wrong, so it must not pass for the default. */
        return !setting_is_numeric(setting) || setting->unset != NULL ||
               error_set(error, "%s.%s: null is not a number; give one, or leave the setting out",
                         place, setting->name);
    }
    if (setting->type != SETTING_LIST) {
        return read_scalar(record, setting, value, error) ||
               error_at(error, "%s.%s", place, setting->name);
    }

    char *inner = text_format("%s.%s", place, setting->name);
    bool read = record_list_read(record_edit_list(record, setting->name), setting->item, value,
                                 (size_t)setting->maximum, inner, error);
    free(inner);
    return read;
}

bool record_read(Record *record, const Json *object, const char *const *others, const char *place,
                 Error *error) {
    if (!json_expect(object, JSON_OBJECT, error)) {
        return error_at(error, "%s", place);
    }
    for (const Json *member = json_first(object); member != NULL; member = json_next(member)) {
        if (is_listed(others, json_key(member))) {
            continue;
        }
        const Setting *setting = schema_find(record->schema, json_key(member), NULL);
        if (setting == NULL) {
            fail_unknown(record->schema, others, json_key(member), error);
            return error_at(error, "%s", place);
        }
        if (!read_value(record, setting, member, place, error)) {
            return false;
        }
    }

    const Setting *setting = NULL;
    while (schema_next(record->schema, &setting)) {
        if (setting->required && json_get(object, setting->name) == NULL) {
            return error_set(error, "%s: \"%s\" is missing; add it. %s", place, setting->name,
                             setting->help);
        }
    }
    return true;
}

bool record_list_read(RecordList *list, const Schema *schema, const Json *array, size_t limit,
                      const char *place, Error *error) {
    if (!json_expect(array, JSON_ARRAY, error)) {
        return error_at(error, "%s", place);
    }
    if (json_count(array) > limit) {
        return error_set(error, "%s: more than the limit of %zu", place, limit);
    }

    bool read = true;
    for (const Json *item = json_first(array); read && item != NULL; item = json_next(item)) {
        char *inner = text_format("%s[%zu]", place, list->count);
        Record *record = record_list_add(list, (Record){.schema = schema});
        read = record_read(record, item, NULL, inner, error);
        free(inner);
    }
    return read;
}

static void write_entry(const Entry *entry, Json *object) {
    const Setting *setting = entry->setting;
    switch (setting->type) {
    case SETTING_TEXT:
        json_add_string(object, setting->name, entry->text);
        break;
    case SETTING_OPTION:
        json_add_string(object, setting->name, setting->options[(size_t)entry->number]);
        break;
    case SETTING_SWITCH:
        json_add_bool(object, setting->name, entry->number != 0);
        break;
    case SETTING_LIST:
        record_list_write(entry->list, json_add_array(object, setting->name));
        break;
    default:
        json_add_number(object, setting->name, entry->number);
    }
}

void record_write(const Record *record, Json *object) {
    const Setting *setting = NULL;
    while (schema_next(record->schema, &setting)) {
        for (size_t i = 0; i < record->count; i++) {
            if (record->entries[i].setting == setting) {
                write_entry(&record->entries[i], object);
            }
        }
    }
}

void record_list_write(RecordList list, Json *array) {
    for (size_t i = 0; i < list.count; i++) {
        record_write(&list.items[i], json_add_object(array, NULL));
    }
}
