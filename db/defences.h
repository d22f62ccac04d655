/* What a learner answered after a lesson: the choices, the written defence and their own marking of
 * it. Each keeps the words that were shown, so a teacher can read it after the lesson has changed.
 */
#pragma once

#include "base/memory.h"
#include "db/database.h"

typedef struct {
    const char *subject; /* "question", or a kind of component */
    const char *chosen;
    bool fits;
} Choice;

typedef struct {
    const char *prompt;
    const char *answer;
} Reply;

typedef struct {
    const char *point; /* of the rubric */
    bool met;
} SelfMark;

/* Free it with defences_free, even after a failure. */
typedef struct {
    Choice *choices;
    size_t choice_count;
    Reply *replies; /* to the lesson's own prompt, and then to the follow-ups */
    size_t reply_count;
    int64_t written_at; /* when an answer last changed; 0 if all are empty */
    SelfMark *marks;    /* none until it has been self-assessed */
    size_t mark_count;
    Arena arena;
} DefenceRecord;

bool defences_read(Database *database, int64_t learner, const char *lesson, DefenceRecord *record,
                   Error *error);
void defences_free(DefenceRecord *record);

/* The first choice on a subject stands. */
bool defences_choose(Database *database, int64_t learner, int64_t now, const char *lesson,
                     Choice choice, Error *error);

/* Sets the prompts, with empty answers, unless there are some already. */
bool defences_begin(Database *database, int64_t learner, int64_t now, const char *lesson,
                    const char *const *prompts, size_t count, Error *error);

/* Replaces an answer that still reads `before`. It fails if another window has changed it, or once
 * the defence has been self-assessed. */
bool defences_answer(Database *database, int64_t learner, int64_t now, const char *lesson,
                     size_t position, const char *before, const char *answer, Error *error);

/* The first marking stands. With `completes_version` above 0 it also completes the lesson. */
bool defences_assess(Database *database, int64_t learner, int64_t now, const char *lesson,
                     const SelfMark *marks, size_t count, int completes_version, Error *error);

/* If nothing has been written since `moment`, what there is moves to the name
 * "LESSON.before-MOMENT". It stays in the learner's record, and the lesson can be answered afresh.
 */
bool defences_set_aside(Database *database, int64_t learner, const char *lesson, int64_t moment,
                        Error *error);
