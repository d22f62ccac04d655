/* What commands print. Text is cleaned of control characters, is spelt in ASCII unless the locale
 * is UTF-8, and has colour only on a terminal. A failed write is caught when the program ends. */
#pragma once

#include "base/json.h"
#include "base/text.h"
#include "tui/draw/page.h"

/* An empty page as wide as the terminal, within reason, or 100 columns for a file or pipe. */
Grid output_page(void);

/* Prints the page and frees it. */
void output_print(Grid *page);

/* Prints the value and frees it. */
void output_json(Json *json);
void output_json_with_list(Json *object, JsonList list);

/* Prints a list of objects whose members are texts, and frees it: as JSON under `key`, or as a
 * table of their first members under `titles`, which end with NULL. */
void output_records(Json *list, const char *key, const char *const *titles, bool as_json);

/* One line that is never wrapped or respelt, so that a command can be copied. */
void output_line(const char *format, ...) PRINTF_LIKE(1);

/* "headroom: ..." on standard error. */
void output_complain(const char *format, ...) PRINTF_LIKE(1);

/* Lines for whoever is at the keyboard, on standard error, with `ending` after the last. */
void output_aside(const char *text, const char *ending);

/* Adds a word to a shell command, after a space unless it is the first, and quoted if need be. */
void output_add_word(Text *command, const char *word);

/* Flushes standard output, and fails if any write to it did. */
bool output_finish(Error *error);
