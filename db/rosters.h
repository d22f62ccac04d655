/* How other systems name a class's learners and columns, kept as given so that a report can write
 * them back. */
#pragma once

#include "base/memory.h"
#include "db/people.h"

/* The numbers of these two are stored. */
typedef enum {
    SYSTEM_PLAIN,
    SYSTEM_CANVAS,
    SYSTEM_MOODLE,
    SYSTEM_BLACKBOARD,
    SYSTEM_BRIGHTSPACE,
} RosterSystem;

typedef enum {
    ROSTER_OTHER, /* a column of grades, or anything else */
    ROSTER_NAME,
    ROSTER_FIRST_NAME,
    ROSTER_LAST_NAME,
    ROSTER_EMAIL,
    ROSTER_STUDENT_ID,
    ROSTER_LOGIN,
    ROSTER_SECTION,
    ROSTER_SYSTEM_ID, /* Canvas's own */
    ROSTER_INTEGRATION_ID,
    ROSTER_ROOT_ACCOUNT,
    ROSTER_FIELDS
} RosterField;

typedef struct {
    RosterField field;
    const char *title;
} RosterColumn;

/* A cell is NULL where there was no such column. */
typedef struct {
    int64_t learner;
    RosterSystem system;
    const char *cells[ROSTER_FIELDS];
} Identity;

typedef struct {
    RosterColumn *columns; /* of the system asked for; none if it has never been imported */
    size_t column_count;
    Identity *identities; /* in every system, by learner and then system */
    size_t identity_count;
    Arena arena;
} Rosters;

/* Free them even if this fails. */
bool rosters_read(Database *database, RosterSystem system, Rosters *rosters, Error *error);
void rosters_free(Rosters *rosters);

typedef struct {
    Person person;
    const char *cells[ROSTER_FIELDS];
} Enrollee;

/* Saves each person as people_save does, with their cells and the system's columns. */
bool rosters_save(Database *database, RosterSystem system, const RosterColumn *columns,
                  size_t column_count, Enrollee *enrollees, size_t count, Error *error);
