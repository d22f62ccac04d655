/* Lessons played through the real binary: Check, ticks, hints, limits and the tour. */
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "tests/support/visit.h"
#include "tests/support/workbench.h"

TEST(hot_keys_goes_from_starter_to_a_completion_that_is_kept) {
    ScratchPath database = scratch_path("hot-keys.db");
    SessionOptions options = {.arguments = SESSION_LIST("--db", database.text)};
    visit_skip_estimates(database.text);
    Session *session = session_start(options);
    session_expect(session, "Lessons");
    session_keys(session, "/ H o t Space k e y s Enter");
    session_expect(session, "[1 Mission]");

    session_keys(session, "Tab");
    session_expect(session, "100%!");
    session_keys(session, "c");
    session_expect(session, "Not passed: p95 is 1,");
    session_expect(session, "[3 Results]");

    session_keys(session, "Esc ] ] ] Enter 4 k Enter");
    session_expect(session, "(was 1,");
    session_expect(session, "The preview meets every objective");
    assert_false(session_shows(session, "✓"));

    session_keys(session, "c");
    session_expect(session, "Lesson 14 complete");
    session_expect(session, "With 200 entries");
    session_keys(session, "Ctrl-C");
    session_wait_exit(session);
    session_close(session);

    const Outcome *outcome = program_run(NULL, "headroom progress --db %s --json", database.text);
    assert_string_equal(json_string(program_json(outcome, "completions.0.lesson")), "hot-keys");

    session = session_start(options);
    session_expect(session, "Lessons");
    session_keys(session, "/ H o t Space k e y s Enter ] ] ]");
    session_expect(session, "14 Hot keys  ✓ completed");
    session_expect(session, "◂ 4,000 ▸");
    session_close(session);
}

TEST(an_edit_clears_the_ticks_and_undo_brings_them_back) {
    Workbench bench = workbench_lesson("hot-keys", 120, 36);
    session_keys(bench.session, "c");
    session_expect(bench.session, "✗ p95 ≤ 110 ms");
    session_expect(bench.session, "✓ cost ≤");

    session_keys(bench.session, "] ] ] +");
    session_expect(bench.session, "· cost ≤");
    session_expect(bench.session, "! p95 ≤ 110 ms");
    session_keys(bench.session, "u");
    session_expect(bench.session, "✓ cost ≤");
    session_close(bench.session);
}

TEST(the_first_lesson_walks_through_its_keys_to_the_next_lesson) {
    Workbench bench = workbench_lesson("first-request", 0, 0);
    session_expect(bench.session, "Try  1. Select the db");
    session_keys(bench.session, "l l Right Right Enter");
    session_expect(bench.session, "Try  2.");
    session_keys(bench.session, "-");
    workbench_expect_setting(&bench, "db.capacity_rps", "180/s");
    session_keys(bench.session, "+");
    session_expect(bench.session, "Try  3.");
    session_keys(bench.session, "Esc h h a c a c h e Enter");
    workbench_expect_links(&bench, "api>cache cache>db users>api");
    session_keys(bench.session, "x");
    session_expect(bench.session, "Try  4.");
    session_keys(bench.session, "h h w Enter");
    workbench_expect_links(&bench, "api>db users>api users>db");
    session_keys(bench.session, "u");
    session_expect(bench.session, "Try  5.");
    session_keys(bench.session, "c");
    session_expect(bench.session, "Lesson 1 complete");

    session_keys(bench.session, "n");
    session_expect(bench.session, "2 The bottleneck");
    session_expect(bench.session, "[1 Mission]");
    session_close(bench.session);
}

TEST(hints_come_one_at_a_time_and_reading_them_again_spends_none) {
    Workbench bench = workbench_lesson("hot-keys", 120, 36);
    session_keys(bench.session, "i");
    session_expect(bench.session, "Hint 1 of 3");
    session_keys(bench.session, "i");
    session_expect(bench.session, "Hint 2 of 3");
    session_close(bench.session);

    Session *later = workbench_window(&bench, 120, 36);
    session_keys(later, "i");
    session_expect(later, "Hint 2 of 3");
    assert_false(session_shows(later, "Hint 3"));
    session_keys(later, "Esc");
    session_expect(later, "Hints used: 2 of 3");
    session_close(later);
}

TEST(a_trap_is_explained) {
    Workbench bench = workbench_lesson("hot-keys", 0, 0);
    session_keys(bench.session, "] ] Enter Down + c");
    session_expect(bench.session, "Why that did not work");
    session_expect(bench.session, "The API was only");
    session_close(bench.session);
}

TEST(what_a_lesson_fixes_cannot_be_changed_and_says_why) {
    Workbench bench = workbench_lesson("hot-keys", 0, 0);
    session_keys(bench.session, "] ] x");
    session_expect(bench.session, "this lesson needs the server \"api\"");
    session_keys(bench.session, "] ] +");
    session_expect(bench.session, "Capacity can go no higher in this lesson");
    session_keys(bench.session, "d");
    session_expect(bench.session, "at most 1 of kind database");
    session_keys(bench.session, "Enter 9 0 0 Enter");
    session_expect(bench.session, "to 420/s");
    session_keys(bench.session, "Esc / r e p l i c a s Enter +");
    session_expect(bench.session, "Replicas: locked in this lesson");
    session_keys(bench.session, "W +");
    session_expect(bench.session, "given by this lesson");
    session_keys(bench.session, "u");
    session_expect(bench.session, "There is nothing to undo");
    session_close(bench.session);
}

TEST(reset_asks_first_and_can_be_undone) {
    Workbench bench = workbench_lesson("hot-keys", 0, 0);
    session_keys(bench.session, "] ] ] + R n +");
    workbench_expect_setting(&bench, "cache.entries", "300");
    session_keys(bench.session, "R y");
    workbench_expect_setting(&bench, "cache.entries", "200");
    session_keys(bench.session, "u");
    workbench_expect_setting(&bench, "cache.entries", "300");
    session_close(bench.session);
}

TEST(the_robust_mark_is_earned_though_the_learner_leaves_at_once) {
    Workbench bench = workbench_lesson("hot-keys", 120, 36);
    session_keys(bench.session, "] ] ] Enter 4 k Enter c");
    session_expect(bench.session, "Lesson 14 complete");
    session_keys(bench.session, "q q q / 1 4 Enter q");
    session_expect(bench.session, "★ Robust");
    visit_end(bench.session);
}

TEST(a_broken_invariant_is_listed_under_the_design_and_a_preview_earns_no_tick) {
    Workbench bench = workbench_lesson("applied-twice", 0, 0);
    session_expect(bench.session, "! invariants hold");
    session_keys(bench.session, "3");
    session_expect(bench.session, "· messages per update ≤ 2.7");
    session_expect(bench.session, "! mean delay ≤ 130 ms");
    session_close(bench.session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hot_keys_goes_from_starter_to_a_completion_that_is_kept),
        cmocka_unit_test(an_edit_clears_the_ticks_and_undo_brings_them_back),
        cmocka_unit_test(the_first_lesson_walks_through_its_keys_to_the_next_lesson),
        cmocka_unit_test(hints_come_one_at_a_time_and_reading_them_again_spends_none),
        cmocka_unit_test(a_trap_is_explained),
        cmocka_unit_test(what_a_lesson_fixes_cannot_be_changed_and_says_why),
        cmocka_unit_test(reset_asks_first_and_can_be_undone),
        cmocka_unit_test(the_robust_mark_is_earned_though_the_learner_leaves_at_once),
        cmocka_unit_test(a_broken_invariant_is_listed_under_the_design_and_a_preview_earns_no_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
