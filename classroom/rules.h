/* What a class lets the person who has connected do in the trainer, and which lessons it sets them.
 * lessons/progress/supervisor.h brings every such question here, one at a time, with the
 * classroom's user freshly read. Some are asked at every edit. */
#pragma once

#include "classroom/classroom.h"
#include "lessons/progress/supervisor.h"

/* `lesson` may be NULL. The error says what is closed and why. */
bool class_rules_allow(const Classroom *classroom, int64_t now, Power power, const char *lesson,
                       Error *error);

/* `name` is an id or a number. A teacher's own lesson is refused until its exam opens. During a
 * written exam, an answer from before it is set aside. */
Lesson *class_rules_lesson(const Classroom *classroom, int64_t now, const char *name, Error *error);
