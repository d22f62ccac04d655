#include "classroom/rules.h"

#include "classroom/access.h"
#include "classroom/grades/assigning.h"
#include "classroom/grades/calendar.h"
#include "classroom/grades/editions.h"
#include "classroom/grades/scoring.h"
#include "db/attempts.h"
#include "db/defences.h"
#include "lessons/catalog/catalog.h"

static bool read_deadline(const Classroom *classroom, const ClassAssignment *assignment,
                          int64_t *due_at, Error *error) {
    GradeLog log;
    bool read = grade_log_read(classroom->database, classroom->user.id, &log, error);
    int64_t extended_to = 0;
    for (const GradeEntry *entry = log.items; entry < log.items + log.count; entry++) {
        if (entry->kind == GRADE_EXTENSION && entry->assignment == assignment->id) {
            extended_to = (int64_t)entry->value;
        }
    }
    arena_free(&log.arena);
    *due_at = scoring_deadline(assignment, extended_to);
    return read;
}

/* Help is closed in every lesson and in the sandbox, any of which could stand in for the exam's. */
static bool outside_exams(const Classroom *classroom, const Assignments *all, int64_t now,
                          Power power, Error *error) {
    static const char *const closed[] = {[POWER_HINTS] = "hints are",
                                         [POWER_PREVIEW] = "previews are",
                                         [POWER_STUDIES] = "studies are",
                                         [POWER_IMPORT] = "importing is",
                                         [POWER_ANSWER] = "references and debriefs are"};
    for (size_t i = 0; i < all->task_count; i++) {
        const ClassAssignment *exam = all->tasks[i].assignment;
        if (!exam->exam || exam->opens_at > now ||
            (i > 0 && all->tasks[i - 1].assignment == exam)) {
            continue;
        }

        int64_t due_at = 0;
        if (!read_deadline(classroom, exam, &due_at, error)) {
            return false;
        }
        if (now <= due_at) {
            return error_set(error, "%s closed during the exam \"%s\", until %s", closed[power],
                             exam->name, calendar_text(due_at).text);
        }
    }
    return true;
}

/* A pass of the published lesson must not open the reference of a variant. */
static bool has_passed_as_set(const Classroom *classroom, const Task *task, Error *error) {
    ClassAttempts attempts;
    bool read = coursework_attempts(classroom->database, classroom->user.id, task->edition.lesson,
                                    &attempts, error);
    bool passed = task->edition.written;
    for (size_t i = 0; i < attempts.count; i++) {
        passed |= attempts.items[i].passes && attempts.items[i].counts;
    }
    arena_free(&attempts.arena);
    return read &&
           (passed || error_set(error,
                                "the reference and the debrief open once you have passed "
                                "this lesson as \"%s\" sets it. Only that earns points: go back "
                                "and open the lesson again",
                                task->assignment->name));
}

/* Until its assignment opens, a lesson is as published, so nothing tells what is coming. */
static const Task *if_open(const Task *task, int64_t now) {
    return task != NULL && task->assignment->opens_at <= now ? task : NULL;
}

/* A mark has no late penalty, so a written exam is kept on time here. */
static bool takes_answers(const Classroom *classroom, const Task *task, int64_t now, Error *error) {
    if (task == NULL || scoring_answers_from(task) == 0) {
        return true;
    }
    int64_t due_at = 0;
    return read_deadline(classroom, task->assignment, &due_at, error) &&
           (now <= due_at || error_set(error, "the exam \"%s\" ended at %s", task->assignment->name,
                                       calendar_text(due_at).text));
}

static bool assignments_allow(const Classroom *classroom, int64_t now, Power power,
                              const char *lesson, Error *error) {
    Assignments all;
    bool allowed = assignments_read(classroom->database, &all, error);
    const Task *task = lesson != NULL ? if_open(assigning_task(&all, lesson), now) : NULL;
    if (allowed && power == POWER_WRITE) {
        allowed = takes_answers(classroom, task, now, error);
    } else if (allowed) {
        allowed =
            outside_exams(classroom, &all, now, power, error) &&
            (power != POWER_ANSWER || task == NULL || has_passed_as_set(classroom, task, error));
    }
    arena_free(&all.arena);
    return allowed;
}

bool class_rules_allow(const Classroom *classroom, int64_t now, Power power, const char *lesson,
                       Error *error) {
    const Person *user = &classroom->user;
    if (!access_allows(user, RIGHT_VIEW, user, error)) {
        return false;
    }
    if (user->role != PERSON_LEARNER || power == POWER_WORK) {
        return true;
    }
    if (power == POWER_PEEK) {
        return error_set(error,
                         "in a class, the reference and the debrief open once you have passed");
    }
    return assignments_allow(classroom, now, power, lesson, error);
}

/* A teacher's own lesson is published nowhere else, so an exam can keep it secret. */
static bool is_unsealed(const Task *task, int64_t now, Error *error) {
    bool sealed = task != NULL && task->assignment->exam && task->assignment->opens_at > now &&
                  task->edition.assessment_version >= ASSESSMENT_DERIVED;
    return !sealed || error_set(error, "this lesson is closed until %s",
                                calendar_text(task->assignment->opens_at).text);
}

/* An earlier answer would show its rubric, and be final if the learner had marked it. */
static bool clear_exam_sheet(const Classroom *classroom, const Task *task, int64_t now,
                             Error *error) {
    int64_t from = scoring_answers_from(task);
    return if_open(task, now) == NULL || from == 0 || !takes_answers(classroom, task, now, NULL) ||
           defences_set_aside(classroom->database, classroom->user.id, task->edition.lesson, from,
                              error);
}

Lesson *class_rules_lesson(const Classroom *classroom, int64_t now, const char *name,
                           Error *error) {
    Lesson *lesson = catalog_load(name, error);
    if (classroom->user.role != PERSON_LEARNER) {
        return lesson;
    }

    /* An assigned lesson outlives the file that it was frozen from. */
    Assignments all;
    bool read = assignments_read(classroom->database, &all, error);
    const Task *task = assigning_task(&all, lesson != NULL ? lesson->card.id : name);
    bool open =
        read && is_unsealed(task, now, error) && clear_exam_sheet(classroom, task, now, error);
    if (!open || if_open(task, now) != NULL) {
        lesson_free(lesson);
        lesson = open ? editions_lesson(classroom, classroom->user.id, task->edition.lesson,
                                        editions_set_as(task), error)
                      : NULL;
    }
    arena_free(&all.arena);
    return lesson;
}
