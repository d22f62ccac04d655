/* The first screen, the sandbox's list, the history and the glossary, in the real binary. */
#include "base/file.h"
#include "base/memory.h"
#include "engine/worlds.h"
#include "tests/support/testing.h"
#include "tests/support/visit.h"
#include "tests/support/workbench.h"

static void answer(Session *session, const char *keys, const char *text) {
    session_keys(session, keys);
    session_paste(session, text);
    session_keys(session, "Enter");
}

static Workbench edited_lesson(void) {
    Workbench workbench = workbench_lesson("hot-keys", 120, 36);
    visit_find(workbench.session, "cache");
    session_keys(workbench.session, "Enter 3 0 0 Enter 9 0 0 Enter Esc");
    workbench_expect_setting(&workbench, "cache.entries", "900");
    return workbench;
}

TEST(a_lesson_is_continued_reset_and_restored_from_the_list) {
    Workbench workbench = edited_lesson();
    Session *session = workbench.session;
    session_keys(session, "q");
    session_expect(session, "▸ Continue  14 Hot keys");
    session_keys(session, "r y");
    workbench_expect_setting(&workbench, "cache.entries", "200");

    session_keys(session, "H Down");
    session_expect(session, "cache.entries: 300 to 900");
    session_expect(session, "cache.entries: 200 to 900");
    session_keys(session, "Enter");
    workbench_expect_setting(&workbench, "cache.entries", "900");
    visit_end(session);
}

TEST(restoring_in_the_workspace_is_an_edit_that_can_be_undone) {
    Workbench workbench = edited_lesson();
    session_keys(workbench.session, "H Down Enter");
    workbench_expect_setting(&workbench, "cache.entries", "300");
    session_keys(workbench.session, "u");
    workbench_expect_setting(&workbench, "cache.entries", "900");
    visit_end(workbench.session);
}

TEST(designs_are_made_renamed_copied_and_deleted) {
    Session *session = visit_home("designs.db", (SessionOptions){0});
    visit_template(session, "Job queue");
    answer(session, "q r", "Mail");
    session_expect(session, "▸ Mail ");
    answer(session, "c", "Mail");
    session_expect(session, "there is already a design called \"Mail\"");
    session_keys(session, "2 Enter");
    session_expect(session, "▸ Mail2");

    session_keys(session, "x n x y");
    session_expect_gone(session, "Mail2");
    session_expect(session, "▸ Mail ");
    session_keys(session, "x y q");
    session_expect(session, "▸ Start");
    visit_end(session);
}

TEST(an_export_never_replaces_a_file_and_imports_as_the_same_design) {
    Session *session = visit_home("files.db", (SessionOptions){0});
    ScratchPath taken = scratch_write("taken.json", "mine");
    ScratchPath fresh = scratch_path("fresh.json");
    visit_template(session, "Cached reads");
    answer(session, "q E Enter", taken.text);
    session_expect(session, "✗ ");
    answer(session, "Ctrl-U", fresh.text);
    session_expect(session, "✓ Wrote");

    answer(session, "I", scratch_folder());
    session_expect(session, "✗ ");
    answer(session, "Ctrl-U", fresh.text);
    session_expect(session, "Imported as Cached reads 2");

    Workbench copy = {.database = scratch_path("files.db"), .place = {true, "Cached reads 2"}};
    Workbench original = {.database = copy.database, .place = {true, "Cached reads"}};
    Design *imported = workbench_saved(&copy);
    Design *exported = workbench_saved(&original);
    char *kept = file_read(taken.text, DESIGN_MOST_BYTES, NULL);
    assert_string_equal(design_revision(imported).hex, design_revision(exported).hex);
    assert_string_equal(kept, "mine");
    free(kept);
    design_free(imported);
    design_free(exported);
    visit_end(session);
}

TEST(a_systemlab_export_comes_with_its_notes) {
    Session *session = visit_home("systemlab.db", (SessionOptions){0});
    char *text =
        testing_json("{'name': 'Old', 'architecture': {"
                     " 'nodes': [{'id': 'a', 'kind': 'traffic'}, {'id': 'b', 'kind': 'server'}],"
                     " 'edges': [{'source': 'a', 'target': 'b'}]}}");
    answer(session, "s I", scratch_write("old.json", text).text);
    session_expect(session, "In converting it:");
    session_keys(session, "q");
    session_expect(session, "▸ Old ");
    free(text);
    visit_end(session);
}

TEST(the_glossary_finds_terms_settings_and_figures) {
    Session *session = visit_home("glossary.db", (SessionOptions){.width = 160});
    session_keys(session, "g");
    visit_find(session, "quorum");
    session_expect(session, "R + W is more than N");
    visit_find(session, "ttl_ms");
    session_expect(session, "Default: none");
    visit_find(session, "throughput_rps");
    session_expect(session, "Of a run in the service world");
    visit_find(session, "zzz");
    session_expect(session, "Nothing matches.");
    visit_end(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lesson_is_continued_reset_and_restored_from_the_list),
        cmocka_unit_test(restoring_in_the_workspace_is_an_edit_that_can_be_undone),
        cmocka_unit_test(designs_are_made_renamed_copied_and_deleted),
        cmocka_unit_test(an_export_never_replaces_a_file_and_imports_as_the_same_design),
        cmocka_unit_test(a_systemlab_export_comes_with_its_notes),
        cmocka_unit_test(the_glossary_finds_terms_settings_and_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
