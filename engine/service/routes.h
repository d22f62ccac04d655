/* A call that is forwarded crosses several links, and a bad answer counts against each of them.
 * So that it need not list them, the routes that end at each component are numbered, in such a way
 * that crossing a link adds a fixed step to a call's number (Ball and Larus's path numbering).
 * Route 0 crosses no link. */
#pragma once

#include "engine/service/call.h"

/* Gives each link its step. Their stages must have been built. */
void routes_number(Plan *plan);

/* Counts an error on each link of the call's route. */
void routes_count_error(Run *run, const Call *call);
