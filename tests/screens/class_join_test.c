/* Joining a class and working in it, through a real sshd. */
#include "base/memory.h"
#include "base/text.h"
#include "tests/support/served.h"
#include "tests/support/testing.h"
#include "tests/support/visit.h"

static void enter(Session *session, const char *text) {
    session_type(session, text);
    session_keys(session, "Enter");
}

static void type_code(Session *session, const char *code, const char *name) {
    session_expect(session, "Type the code on your slip");
    enter(session, code);
    session_expect(session, name);
    session_expect(session, "Is that you?");
}

TEST(a_learner_joins_passes_drops_comes_back_and_is_in_the_report) {
    served_enrol("zoe", "O'Neil, Zoë", "A");
    assert_contains(served_run("zoe", NULL, "progress")->err, "Permission denied");

    const char *code = served_code("zoe");
    Session *session = served_connect("zoe", SERVED_JOIN_PORT);
    type_code(session, code, "O'Neil, Zoë (zoe)");
    session_keys(session, "y y");
    session_expect(session, json_string(json_get(served_announcement(), "connect")));
    session_keys(session, "Enter");

    session_expect(session, "Lessons");
    session_keys(session, "/ H o t Space k e y s Enter");
    session_expect(session, "[1 Mission]");
    session_keys(session, "Tab e Tab ] ] ] Enter 4 k Enter c");
    session_expect(session, "Lesson 14 complete");
    session_close(session);

    session = served_connect("zoe", SERVED_CLASS_PORT);
    session_expect(session, "O'Neil, Zoë");
    session_keys(session, "/ H o t Space k e y s Enter ] ] ]");
    session_expect(session, "✓ completed");
    session_expect(session, "◂ 4,000 ▸");

    /* There is no shell to go back to, so the trainer carries on. */
    session_keys(session, "Ctrl-Z ?");
    session_expect(session, "Help");
    visit_end(session);

    const Outcome *outcome = served_run("zoe", NULL, "progress --json");
    assert_string_equal(json_string(program_json(outcome, "completions.0.lesson")), "hot-keys");
    outcome = program_run(NULL, "headroom class report class --format json");
    assert_string_equal(json_string(program_json(outcome, "learners.0.name")), "O'Neil, Zoë");
    assert_string_equal(json_string(program_json(outcome, "learners.0.completions.0.lesson")),
                        "hot-keys");
}

/* The keys come together, so the Check is still running at the next one. */
TEST(a_check_is_recorded_though_the_learner_edits_or_leaves_meanwhile) {
    static const char *const interruptions[][2] = {{"editor", "c-"}, {"quitter", "cqq"}};
    for (size_t i = 0; i < COUNT_OF(interruptions); i++) {
        const char *client = interruptions[i][0];
        served_enrol(client, client, "A");
        served_join(client, client);
        Session *session = served_connect(client, SERVED_CLASS_PORT);
        session_expect(session, "Lessons");
        session_keys(session, "/ H o t Space k e y s Enter");
        session_expect(session, "[1 Mission]");
        session_keys(session, "Tab e Tab ] ] ] Enter 4 k Enter");
        session_expect(session, "◂ 4,000 ▸");

        session_type(session, interruptions[i][1]);
        assert_status(program_run(NULL,
                                  "for try in $(seq 50); do %s progress --format csv | "
                                  "grep -q hot-keys && exit; sleep 0.2; done; exit 1",
                                  served_ssh(client, SERVED_CLASS_PORT)),
                      0);
        session_close(session);
    }
}

TEST(the_wrong_slip_is_noticed_and_stays_good) {
    served_enrol("eve", "Eve\033[2J<b>", "A");
    const char *code = served_code("eve");
    Session *session = served_connect("neighbour", SERVED_JOIN_PORT);
    type_code(session, code, "Eve?[2J<b>");
    session_keys(session, "n");
    session_expect(session, "stays unused");
    visit_end(session);

    assert_status(served_run("neighbour", NULL, "progress"), 255);
    assert_status(program_run("y\ny\n", "%s join %s", served_ssh("eve", SERVED_JOIN_PORT), code),
                  0);
    assert_status(served_run("eve", NULL, "progress"), 0);
    assert_contains(
        program_run("y\ny\n", "%s join %s", served_ssh("neighbour", SERVED_JOIN_PORT), code)->err,
        "wrong, used or out of date");
}

TEST(a_lab_machine_takes_a_passphrase_and_remembers_nothing) {
    served_enrol("lin", "Lin Wei", "A");
    const char *code = served_code("lin");
    Session *session = served_connect("lab1", SERVED_JOIN_PORT);
    type_code(session, code, "Lin Wei");
    session_keys(session, "y n");
    enter(session, "short");
    session_expect(session, "at least 10 characters");
    enter(session, "plum kettle river");
    session_type(session, "plum kettle river");
    session_expect(session, "*****************");
    session_keys(session, "Enter");
    session_expect(session, "sign in as lin");
    assert_lacks(session_bytes(session), "kettle");
    visit_end(session);

    session = served_connect("lab2", SERVED_JOIN_PORT);
    session_expect(session, "Press Tab");
    session_keys(session, "Tab");
    enter(session, "lin");
    enter(session, "plum kettle ocean");
    session_expect(session, "do not go together");
    enter(session, " LIN@example.edu ");
    enter(session, "plum kettle river");
    session_expect(session, "headroom › Lin Wei");
    visit_end(session);

    assert_status(served_run("lab1", NULL, "progress"), 255);
    assert_status(served_run("lab2", NULL, "progress"), 255);
    const char *lab = served_ssh("lab2", SERVED_JOIN_PORT);
    assert_non_null(program_json(program_run("lin\nplum kettle river\n", "%s progress --json", lab),
                                 "completions"));
    assert_status(program_run(NULL, "%s progress --json", lab), 2);
    assert_status(program_run(NULL, "grep -rq kettle class"), 1);
}

TEST(a_learner_adds_and_removes_keys_and_sets_a_passphrase) {
    served_enrol("sam", "Sam Ito", "A");
    served_join("sam", "sam");
    char *code = memory_copy_string(
        json_string(program_json(served_run("sam", NULL, "class keys --add --json"), "code")));
    assert_status(program_run("y\ny\n", "%s join %s", served_ssh("laptop", SERVED_JOIN_PORT), code),
                  0);
    free(code);

    Session *session = served_connect("laptop", SERVED_CLASS_PORT);
    session_expect(session, "Sam Ito");
    session_keys(session, "K");
    session_expect(
        session,
        program_run(NULL, "ssh-keygen -lf sam.key.pub | cut -d' ' -f2 | tr -d '\\n'")->out);
    session_keys(session, "x y p");
    enter(session, "four quiet herons");
    enter(session, "four quiet herons");
    session_expect(session, "Your passphrase is set");
    session_keys(session, "a");
    session_expect(session, "Your code is");
    visit_end(session);

    assert_status(served_run("sam", NULL, "progress"), 255);
    assert_status(served_run("laptop", NULL, "progress"), 0);
    assert_status(program_run("sam\nfour quiet herons\n", "%s progress",
                              served_ssh("lab1", SERVED_JOIN_PORT)),
                  0);
}

TEST(putty_joins_and_opens_the_screens) {
    served_enrol("pat", "Pat Diaz", "A");
    assert_status(program_run(NULL, "puttygen -t ed25519 -o pat.ppk --new-passphrase /dev/null"),
                  0);
    char *plink = text_format("plink -batch -noagent -hostkey %s -i '%s' %s@127.0.0.1",
                              json_string(json_get(served_announcement(), "fingerprint")),
                              scratch_path("pat.ppk").text, served_account());
    const char *code = served_code("pat");
    assert_status(
        program_run("y\r\ny\r\n", "%s -P %d join %s", plink, served_port(SERVED_JOIN_PORT), code),
        0);

    char *command = text_format("exec %s -P %d", plink, served_port(SERVED_CLASS_PORT));
    Session *session =
        session_start((SessionOptions){.program = "sh", .arguments = SESSION_LIST("-c", command)});
    session_expect(session, "headroom › Pat Diaz");
    session_keys(session, "K");
    session_expect(session, "SHA256:");
    visit_end(session);
    free(command);
    free(plink);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_learner_joins_passes_drops_comes_back_and_is_in_the_report),
        cmocka_unit_test(a_check_is_recorded_though_the_learner_edits_or_leaves_meanwhile),
        cmocka_unit_test(the_wrong_slip_is_noticed_and_stays_good),
        cmocka_unit_test(a_lab_machine_takes_a_passphrase_and_remembers_nothing),
        cmocka_unit_test(a_learner_adds_and_removes_keys_and_sets_a_passphrase),
        cmocka_unit_test(putty_joins_and_opens_the_screens),
    };
    return cmocka_run_group_tests(tests, served_set_up, NULL);
}
