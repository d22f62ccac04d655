/* Every setting of every world takes what is typed at each end of its range, and no more. */
#include <math.h>
#include <string.h>

#include "engine/worlds.h"
#include "tests/support/testing.h"

/* `outward` is -1 at the low end and 1 at the high one. */
static void try_end(Record *record, const Setting *setting, double end, int outward) {
    Error error;
    double past = setting->type == SETTING_INTEGER ? end + outward
                                                   : end + outward * fmax(fabs(end), 1) * 1e-6;
    Formatted typed = units_format_exact(end, setting->unit);
    assert_ok(record_set_typed(record, setting->name, typed.text, &error), error);

    typed = units_format_exact(past, setting->unit);
    assert_false(record_set_typed(record, setting->name, typed.text, &error));
    assert_contains(error.message, outward > 0 ? "above the limit" : "too small");
}

static void try_longest(Record *record, const Setting *setting) {
    Error error;
    size_t most = (size_t)setting->maximum;
    char *typed = memory_alloc(most + 2, 1);
    memset(typed, 'x', most);
    assert_ok(record_set_typed(record, setting->name, typed, &error), error);

    typed[most] = 'x';
    assert_false(record_set_typed(record, setting->name, typed, &error));
    assert_contains(error.message, "limit");
    free(typed);
}

static void try_settings(const Schema *schema) {
    Record record = record_new(schema);
    const Setting *setting = NULL;
    while (schema_next(schema, &setting)) {
        if (setting_is_numeric(setting)) {
            try_end(&record, setting, setting->minimum, -1);
            try_end(&record, setting, setting->maximum, 1);
        } else if (setting->type == SETTING_TEXT) {
            try_longest(&record, setting);
        } else if (setting->type == SETTING_LIST) {
            try_settings(setting->item);
        }
    }
    record_free(&record);
}

TEST(each_range_holds_at_its_ends) {
    for (const World *const *world = worlds; *world != NULL; world++) {
        try_settings((*world)->workload);
        try_settings((*world)->link);
        try_settings((*world)->fault);
        for (const Kind *const *kind = (*world)->kinds; *kind != NULL; kind++) {
            try_settings(&(*kind)->schema);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_range_holds_at_its_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
