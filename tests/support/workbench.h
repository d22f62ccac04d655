/* The real binary with its workspace open, and the design that it has saved. */
#pragma once

#include "db/drafts.h"
#include "tests/support/scratch.h"
#include "tests/support/session.h"

typedef struct {
    ScratchPath database;
    Place place;
    Session *session;
} Workbench;

/* Each makes a new database, and returns once the Design pane shows a preview or an obstacle. A
 * size of 0 by 0 is 80 by 24. workbench_sandbox takes the design. */
Workbench workbench_lesson(const char *id, int width, int height);
Workbench workbench_sandbox(Design *design, int width, int height);

/* Another window on the same design. */
Session *workbench_window(const Workbench *workbench, int width, int height);

/* As it is in the database now. The caller frees it. */
Design *workbench_saved(const Workbench *workbench);

/* These wait for the saved design to be so, and fail the test if it never is. */

/* "api>db users>api", in order of id. */
void workbench_expect_links(const Workbench *workbench, const char *links);

/* As the inspector shows it: "cache.entries" is "4,000". */
void workbench_expect_setting(const Workbench *workbench, const char *path, const char *value);

/* Some part of the design file. */
void workbench_expect_text(const Workbench *workbench, const char *part);
