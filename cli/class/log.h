#pragma once

#include "cli/class/class.h"

/* Prints those of the last `most` entries that the user may see. `person` is 0 for everyone's. */
bool class_print_log(const Invocation *invocation, const Classroom *classroom, int64_t person,
                     size_t most, Error *error);
