/* Whole screens against the text kept in snapshots/, at two sizes and in both charsets. After a
 * change that is meant, renew them and read the difference:
 *
 *     RENEW=1 make ONLY=snapshot test && git diff tests/screens/snapshots
 */
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "tests/support/testing.h"
#include "tests/support/visit.h"

enum {
    LARGEST_SNAPSHOT_BYTES = 1 << 20
};

/* Each goes on from the one before. */
static const struct {
    const char *name;
    const char *keys;
    const char *awaited;
} tour[] = {
    {"first screen", "", "Start"},
    {"mission", "/ H o t Space k e y s Enter", "success"},
    {"design", "2 / c a c h e Enter", "Entries"},
    {"summary", "c 3", "Worst of 3"},
    {"charts", "Right", "lowest"},
    {"latency", "Right", "Share that took"},
    {"seeds", "Right", "Over five seeds"},
    {"tables", "Right", "Component"},
    {"traces", "Right", "median request"},
    {"cost", "Right Right", "In all"},
    {"design after a check", "2", "Entries"},
    {"history", "+ + H", "This save changed"},
    {"first screen after some work", "q q", "Continue"},
    {"sync summary", "s n t h r o u g h Space a Enter Enter 3", "Summary"},
    {"sequence", "Right Right Right Right Down Down", "step 3"},
    {"glossary", "? g / u t i l i z a t i o n Enter", "Waiting climbs"},
};

static char *take_tour(SessionOptions options, const char *name) {
    Session *session = visit_home(name, options);
    Text screens = {0};
    for (size_t i = 0; i < COUNT_OF(tour); i++) {
        session_keys(session, tour[i].keys);
        session_expect(session, tour[i].awaited);
        visit_rest(session);
        text_addf(&screens, "== %s\n%s", tour[i].name, session_screen(session));
    }
    visit_end(session);
    return text_take(&screens);
}

static void show_first_difference(const char *kept, const char *seen) {
    size_t line = 0;
    for (size_t i = 0; kept[i] == seen[i]; i++) {
        line = kept[i] == '\n' ? i + 1 : line;
    }
    fprintf(stderr, "kept: %.*s\nseen: %.*s\n", (int)strcspn(kept + line, "\n"), kept + line,
            (int)strcspn(seen + line, "\n"), seen + line);
}

static void compare(int width, int height, bool ascii) {
    char *name = text_format("%dx%d-%s", width, height, ascii ? "ascii" : "utf8");
    char *path = text_format("tests/screens/snapshots/%s.txt", name);

    /* xterm's entry repeats characters with REP, after which libvterm wraps a column too soon. */
    const char *const *environment = SESSION_LIST("TERM=screen", ascii ? "LC_ALL=C" : NULL);
    char *seen = take_tour(
        (SessionOptions){.width = width, .height = height, .environment = environment}, name);
    Error error;
    if (getenv("RENEW") != NULL) {
        remove(path);
        assert_ok(file_create(path, seen, &error), error);
    }

    char *kept = file_read(path, LARGEST_SNAPSHOT_BYTES, &error);
    assert_ok(kept != NULL, error);
    if (!text_equal(kept, seen)) {
        show_first_difference(kept, seen);
        fail_msg("%s differs. If that is meant: RENEW=1 make ONLY=snapshot test", path);
    }
    free(kept);
    free(seen);
    free(path);
    free(name);
}

TEST(small_in_utf8) {
    compare(80, 24, false);
}

TEST(small_in_ascii) {
    compare(80, 24, true);
}

TEST(wide_in_utf8) {
    compare(120, 36, false);
}

TEST(wide_in_ascii) {
    compare(120, 36, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_in_utf8),
        cmocka_unit_test(small_in_ascii),
        cmocka_unit_test(wide_in_utf8),
        cmocka_unit_test(wide_in_ascii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
