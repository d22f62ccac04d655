/* headroom class log. */
#include "cli/class/log.h"

#include "classroom/access.h"
#include "classroom/grades/calendar.h"
#include "classroom/grades/decisions.h"
#include "cli/output.h"

static int by_id(const void *a, const void *b) {
    int64_t first = ((const Person *)a)->id;
    int64_t second = ((const Person *)b)->id;
    return (first > second) - (first < second);
}

/* NULL for the class's owner, and for someone erased. */
static const Person *find(const People *sorted, int64_t id) {
    Person wanted = {.id = id};
    return sorted->count > 0 ? bsearch(&wanted, sorted->items, sorted->count, sizeof wanted, by_id)
                             : NULL;
}

static void add_entry(Json *list, const Assignments *all, const People *sorted,
                      const GradeEntry *entry) {
    const Person *learner = find(sorted, entry->learner);
    const Person *author = find(sorted, entry->author);
    char *change = decisions_describe(entry);
    Json *json = json_add_object(list, NULL);
    json_add_string(json, "at", calendar_short(entry->made_at).text);
    json_add_string(json, "learner", learner != NULL ? learner->name : "someone");
    json_add_string(json, "about", decisions_subject(entry, all));
    json_add_string(json, "change", change);
    json_add_string(json, "by",
                    author != NULL       ? author->name
                    : entry->author != 0 ? "the class's owner"
                                         : "someone erased");
    json_add_string(json, "reason", entry->reason);
    json_add_string(json, "kind", decisions_kind_name(entry->kind));
    free(change);
}

bool class_print_log(const Invocation *invocation, const Classroom *classroom, int64_t person,
                     size_t most, Error *error) {
    static const char *const titles[] = {"When", "Learner", "About", "Change",
                                         "By",   "Reason",  NULL};
    GradeLog log;
    Assignments all = {0};
    People people = {0};
    bool read = grade_log_read(classroom->database, person, &log, error) &&
                assignments_read(classroom->database, &all, error) &&
                people_read_all(classroom->database, &people, error);
    if (people.count > 0) {
        qsort(people.items, people.count, sizeof *people.items, by_id);
    }

    if (read) {
        Json *list = json_new_array();
        for (size_t i = log.count > most ? log.count - most : 0; i < log.count; i++) {
            const GradeEntry *entry = &log.items[i];
            if (access_allows(&classroom->user, RIGHT_VIEW, find(&people, entry->learner), NULL)) {
                add_entry(list, &all, &people, entry);
            }
        }
        output_records(list, "entries", titles, invocation->json);
    }
    free(people.items);
    arena_free(&all.arena);
    arena_free(&log.arena);
    return read;
}

static bool show(const Invocation *invocation, Classroom *classroom, Error *error) {
    Person person = {0};
    return (invocation->argument_count == 1 ||
            access_find(classroom, RIGHT_VIEW, invocation->arguments[1], &person, error)) &&
           class_print_log(invocation, classroom, person.id, SIZE_MAX, error);
}

const Command class_log_command = {
    .name = "class log",
    .arguments = "DIR [WHO]",
    .summary = "List what staff have decided about scores and people",
    .run = class_run,
    .in_class = show,
};
