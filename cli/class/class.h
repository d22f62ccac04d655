/* What the `class` commands share. Each is a Command named "class WORD" whose first argument is
 * DIR, listed in cli/class/class.c. Over SSH the server supplies DIR, and a command is closed
 * until it has a row in cli/remote.c. */
#pragma once

#include "classroom/classroom.h"
#include "cli/command.h"

/* Opens the class in DIR, calls the command's `in_class`, and closes it. */
Status class_run(const Invocation *invocation, Error *error);
