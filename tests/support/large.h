/* Inputs at the product's limits, for benchmarks. Any error fails the program. */
#pragma once

#include "engine/design/design.h"

/* Service designs of 256 components and 1,024 links, whose long ids differ only at the end. The
 * caller frees these and the rest. */
Design *large_wide(void); /* servers that each call many caches and databases */
Design *large_deep(void); /* balancers in a row, written from the last link to the first */

/* Labels every component and sets every setting that has a default, which takes such a design's
 * file to over 700 KiB, of a limit of 1 MiB. */
void large_spell_out(Design *design);

Design *large_sync(void);  /* 240 clients of 16 servers */
Design *large_media(void); /* a million titles behind several CDNs and their shields */

/* A Systemlab export in the shape of a service design. */
char *large_export(const Design *design);

/* Adds that many attempts, spread over the graded lessons, and passes each lesson. */
void large_history(const char *database_path, int attempts);
