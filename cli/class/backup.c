/* headroom class backup and restore. */
#include "classroom/backup.h"

#include <time.h>

#include "cli/class/class.h"
#include "cli/output.h"

static void print_json(const char *backup) {
    Json *json = json_new_object();
    json_add_string(json, "backup", backup);
    output_json(json);
}

static bool take(const Invocation *invocation, Classroom *classroom, Error *error) {
    char *path = backup_take(classroom, time(NULL), "", error);
    if (path == NULL) {
        return false;
    }
    if (invocation->json) {
        print_json(path);
    } else {
        output_line("%s", path);
    }
    free(path);
    return true;
}

static Status run_restore(const Invocation *invocation, Error *error) {
    const char *folder = invocation->arguments[0];
    char *earlier = NULL;
    bool restored = backup_restore(folder, invocation->arguments[1], time(NULL), &earlier, error);
    if (restored && invocation->json) {
        print_json(earlier);
    } else if (restored) {
        output_line("Restored %s.", folder);
    }
    if (earlier != NULL && !invocation->json) {
        output_line("The class as it was just before is in %s", earlier);
    }
    free(earlier);
    return restored ? STATUS_DONE : STATUS_ERROR;
}

const Command class_backup_command = {
    .name = "class backup",
    .arguments = "DIR",
    .summary = "Back the class up, even while it runs",
    .details = "Prints the new folder, under the class's backups/, which holds its database, host "
               "key and lessons. Copy that folder to another machine.",
    .run = class_run,
    .in_class = take,
};

const Command class_restore_command = {
    .name = "class restore",
    .arguments = "DIR BACKUP",
    .summary = "Go back to a backup, or set one up in a new folder",
    .details = "If DIR is a class, everyone is disconnected and it is backed up first. Its server "
               "may keep running.",
    .run = run_restore,
};
