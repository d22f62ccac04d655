/* What is true of the command line whatever the command. */
#include <stdlib.h>

#include "cli/command.h"
#include "cli/output.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

TEST(help_lists_every_command_and_each_explains_its_options) {
    for (const Command *const *each = commands; *each != NULL; each++) {
        const Command *command = *each;
        assert_contains(program_run(NULL, "headroom --help")->out, command->name);

        const Outcome *outcome = program_run(NULL, "headroom %s --help", command->name);
        assert_status(outcome, 0);
        assert_contains(outcome->out, "--json");
        for (const Option *option = command->options; option && option->name; option++) {
            assert_contains(outcome->out, option->name);
        }
    }
}

TEST(version_comes_as_text_and_json) {
    assert_contains(program_run(NULL, "headroom --version")->out, "headroom " HEADROOM_VERSION);
    const Outcome *outcome = program_run(NULL, "headroom --version --json");
    assert_string_equal(json_string(program_json(outcome, "version")), HEADROOM_VERSION);
}

TEST(bad_usage_is_status_2_with_the_cure) {
    static const char *const cases[][2] = {
        {"--jsno", "did you mean \"json\""}, {"--db", "--db needs a value"},
        {"--json=1", "takes no value"},      {"--db a --db b", "given twice"},
        {"dance", "unknown command"},        {"-x", "unknown option"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const Outcome *outcome = program_run(NULL, "headroom %s", cases[i][0]);
        assert_status(outcome, 2);
        assert_contains(outcome->err, cases[i][1]);
        assert_string_equal(outcome->out, "");
    }
}

TEST(errors_carry_no_control_characters_and_follow_the_locale) {
    const Outcome *outcome = program_run(NULL, "headroom 'caf\303\251\033[2J'");
    assert_contains(outcome->err, "caf\303\251?[2J");
    assert_contains(program_run(NULL, "LC_ALL=C headroom 'caf\303\251'")->err, "\"cafe\"");
}

TEST(a_failed_write_is_an_error) {
    const Outcome *outcome = program_run(NULL, "headroom --help >&-");
    assert_status(outcome, 2);
    assert_contains(outcome->err, "cannot write to standard output");
}

TEST(a_quoted_word_reaches_a_command_unchanged) {
    static const char *const words[] = {"plain.json", "two words", "it's $(true) `x` *;", "a>b",
                                        ""};
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) {
        Text command = {0};
        output_add_word(&command, words[i]);
        assert_string_equal(program_run(NULL, "printf %%s %s", text_string(&command))->out,
                            words[i]);
        text_free(&command);
    }
}

TEST(completion_offers_what_may_stand_there_and_leaves_files_to_the_shell) {
    static const char *const cases[][2] = {
        {"che", "check\n"},
        {"--db x.db class ro", "roster\n"},
        {"check hot-k", "hot-keys\n"},
        {"check --remix 3 hot-k", "hot-keys\n"},
        {"check hot-keys ", ""},
        {"check hot-keys d", ""},
        {"run design.json --see", "--seed\n--seeds\n"},
        {"run design.json --lesson hot-k", "hot-keys\n"},
        {"--db ", ""},
        {"new lossy", "lossy-sync\n"},
        {"class assign systems \"Lab 1\" hot-k", "hot-keys\n"},
        {"--lessons own lesson warm-c", "warm-cache\n"},
    };
    assert_status(program_run(NULL, "headroom author own warm-cache --copy hot-keys"), 0);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const Outcome *outcome = program_run(NULL, "headroom complete -- '%s'", cases[i][0]);
        assert_status(outcome, 0);
        assert_string_equal(outcome->out, cases[i][1]);
    }
}

TEST(bash_completes_the_word_before_the_cursor) {
    const Outcome *outcome = program_run(
        "headroom() { \"$HEADROOM\" \"$@\"; }\n"
        "eval \"$(headroom manual bash)\"\n"
        "COMP_LINE='headroom check hot-k design.json' COMP_POINT=20 _headroom headroom\n"
        "echo \"${COMPREPLY[@]}\"\n",
        "bash");
    assert_string_equal(outcome->out, "hot-keys\n");
}

TEST(the_man_page_has_every_command) {
    const Outcome *outcome = program_run(NULL, "headroom manual man");
    for (const Command *const *each = commands; *each != NULL; each++) {
        char *heading = text_format(".SS \"%s ", (*each)->name);
        assert_contains(outcome->out, heading);
        free(heading);
    }
    assert_contains(outcome->out, ".SS \"class roster DIR FILE\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_lists_every_command_and_each_explains_its_options),
        cmocka_unit_test(version_comes_as_text_and_json),
        cmocka_unit_test(bad_usage_is_status_2_with_the_cure),
        cmocka_unit_test(errors_carry_no_control_characters_and_follow_the_locale),
        cmocka_unit_test(a_failed_write_is_an_error),
        cmocka_unit_test(a_quoted_word_reaches_a_command_unchanged),
        cmocka_unit_test(completion_offers_what_may_stand_there_and_leaves_files_to_the_shell),
        cmocka_unit_test(bash_completes_the_word_before_the_cursor),
        cmocka_unit_test(the_man_page_has_every_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
