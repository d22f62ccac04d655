/* What each release stored must open, whole, in every later one. The files in tests/fixtures were
 * written by that release, with a row in every table, and never change. Its printed/ has what it
 * said of the class. */
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "classroom/enrolment.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

/* Of the class: the key of S1, the passphrase of S2, and the code that S3 has yet to use. */
static const char key[] =
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHclY/AccwkjuslD4/f25vvscMgl0ZLIv5s3okGWeuQ1";
static const char passphrase[] = "plum kettle river";
static const char code[] = "4RM6-WV3E-1VR4";
static const int64_t before_the_code_expires = 1800000000;

static int fetch(void **state) {
    (void)state;
    char here[512];
    assert_non_null(getcwd(here, sizeof here));
    return program_run(NULL, "cp -R '%s'/tests/fixtures/0.1.0/* . && chmod 700 class", here)
        ->status;
}

/* A later release may add fields to an object, and nothing else. */
static void assert_includes(const Json *actual, const Json *expected) {
    JsonType type = json_type(expected);
    assert_int_equal(json_type(actual), type);
    if (type == JSON_OBJECT) {
        for (const Json *field = json_first(expected); field != NULL; field = json_next(field)) {
            assert_includes(json_get(actual, json_key(field)), field);
        }
    } else if (type == JSON_ARRAY) {
        assert_int_equal(json_count(actual), json_count(expected));
        const Json *found = json_first(actual);
        for (const Json *item = json_first(expected); item != NULL; item = json_next(item)) {
            assert_includes(found, item);
            found = json_next(found);
        }
    } else if (type == JSON_STRING) {
        assert_string_equal(json_string(actual), json_string(expected));
    } else if (type == JSON_NUMBER) {
        assert_near(json_number(actual), json_number(expected), 0);
    } else {
        assert_int_equal(json_bool(actual), json_bool(expected));
    }
}

static void assert_prints(const char *command, const char *kept) {
    Error error;
    char *text = file_read(scratch_path(kept).text, SIZE_MAX, &error);
    Json *expected = text != NULL ? json_parse(text, &error) : NULL;
    assert_ok(expected != NULL, error);

    const Outcome *outcome = program_run(NULL, "%s", command);
    assert_status(outcome, 0);
    assert_includes(outcome->json, expected);
    json_free(expected);
    free(text);
}

TEST(a_database_holds_every_row_of_the_record_that_was_exported_from_it) {
    assert_prints("headroom progress --db progress.db --export -", "record.json");
    assert_contains(program_run(NULL, "headroom draft hot-keys --db progress.db")->out,
                    "\"entries\": 4000");
    assert_status(program_run(NULL, "headroom lesson bottleneck --hint --db progress.db"), 0);
}

TEST(a_record_imports_whole) {
    assert_status(program_run(NULL, "headroom progress --import record.json --db new.db"), 0);
    assert_prints("headroom progress --db new.db --export -", "record.json");
}

TEST(a_design_of_each_world_keeps_its_revision) {
    static const char *const designs[][2] = {
        {"active-active", "199d11ec30ce01cb800f5c998d1e93d1"},
        {"ad-click-counting", "c0b7bbd910282784e2770fb482ca63ae"},
        {"autoscaling-lag", "964da43e85bf3e8a3bbc5e1202067b77"},
        {"back-catalogue", "a3da63d9f52838575a6f1b1f89c01afa"},
        {"backoff-and-jitter", "4a82d71b7e6628b24370aeffb48c3a68"},
        {"backpressure", "5974542ac52b56f068da837af3df93a7"},
        {"crash-and-restart", "75423e9e7b8b87432efd50a6d3e4c801"},
        {"launch-day", "384195e937084b1ab14b89cfae368cd3"},
        {"leaderboard", "5424d429fa187ed2ce44be08d86ec837"},
        {"live-stream", "26fe2e70086eb5a84c810a376394afe3"},
        {"second-cdn", "b75ae64a7fb03bab005e191a1d8b783b"},
        {"two-regions", "24150fef74dbb7700c5f4c71742a958d"},
    };
    for (size_t i = 0; i < COUNT_OF(designs); i++) {
        const Outcome *outcome =
            program_run(NULL, "headroom run designs/%s.json --json", designs[i][0]);
        assert_status(outcome, 0);
        assert_string_equal(json_string(program_json(outcome, "revision")), designs[i][1]);
    }
}

TEST(a_class_keeps_its_grades_its_log_and_its_gradebook) {
    assert_prints("headroom class report class --format json --withdrawn", "printed/report.json");
    assert_prints("headroom class log class --json", "printed/log.json");
    assert_status(
        program_run(NULL, "headroom class report class --format canvas | cmp - printed/canvas.csv"),
        0);
}

TEST(a_teachers_lesson_keeps_its_assessment_version) {
    const Outcome *outcome =
        program_run(NULL, "headroom lesson parcels --lessons class/lessons --json");
    assert_near(json_number(program_json(outcome, "assessment_version")), 185689112, 0);
}

TEST(a_learners_key_still_opens_their_own_variant) {
    assert_status(program_run(NULL, "echo 'publickey %s' > proof", key), 0);
    assert_prints("SSH_USER_AUTH=proof SSH_ORIGINAL_COMMAND='lesson hot-keys --starter' "
                  "\"$HEADROOM\" class session class",
                  "printed/variant.json");
}

TEST(a_passphrase_and_an_unused_code_still_work) {
    Error error;
    Classroom classroom;
    assert_ok(classroom_open(&classroom, scratch_path("class").text, &error), error);
    Visitor visitor = {.classroom = &classroom, .key = key, .address = ""};

    assert_ok(enrolment_try_code(&visitor, before_the_code_expires, code, &error), error);
    assert_string_equal(visitor.person.student_id, "S3");
    assert_ok(enrolment_sign_in(&visitor, before_the_code_expires, "S2", passphrase, &error),
              error);
    assert_string_equal(visitor.person.student_id, "S2");
    classroom_close(&classroom);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_database_holds_every_row_of_the_record_that_was_exported_from_it),
        cmocka_unit_test(a_record_imports_whole),
        cmocka_unit_test(a_design_of_each_world_keeps_its_revision),
        cmocka_unit_test(a_class_keeps_its_grades_its_log_and_its_gradebook),
        cmocka_unit_test(a_teachers_lesson_keeps_its_assessment_version),
        cmocka_unit_test(a_learners_key_still_opens_their_own_variant),
        cmocka_unit_test(a_passphrase_and_an_unused_code_still_work),
    };
    return cmocka_run_group_tests(tests, fetch, NULL);
}
