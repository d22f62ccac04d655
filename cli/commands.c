/* Every command there is. */
#include "cli/command.h"

extern const Command lessons_command;
extern const Command lesson_command;
extern const Command run_command;
extern const Command check_command;
extern const Command drill_command;
extern const Command draft_command;
extern const Command progress_command;
extern const Command hunt_command;
extern const Command compare_command;
extern const Command robustness_command;
extern const Command sweep_command;
extern const Command alternatives_command;
extern const Command frontier_command;
extern const Command play_command;
extern const Command new_command;
extern const Command import_command;
extern const Command export_command;
extern const Command settings_command;
extern const Command audit_command;
extern const Command author_command;
extern const Command class_command;
extern const Command manual_command;
extern const Command complete_command;

const Command *const commands[] = {
    &lessons_command,  &lesson_command,     &run_command,      &check_command,
    &drill_command,    &draft_command,      &progress_command, &hunt_command,
    &compare_command,  &robustness_command, &sweep_command,    &alternatives_command,
    &frontier_command, &play_command,       &new_command,      &import_command,
    &export_command,   &settings_command,   &audit_command,    &author_command,
    &class_command,    &manual_command,     &complete_command, NULL,
};

const Option common_options[] = {
    {.name = "json", .help = "Print JSON instead of text"},
    {.name = "db", .value = "FILE", .help = "Keep progress in this database"},
    {.name = "lessons", .value = "DIR", .help = "Add the lessons in this folder"},
    {.name = "help", .help = "Show this help"},
    {.name = "version", .help = "Show the version"},
    {0},
};
