/* Building and comparing strings. All text is UTF-8; base/unicode.h measures and cleans it. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "base/error.h"

/* A growing string. A zeroed Text is empty. */
typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_addf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vaddf(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Adds `item` to a list, after `separator` unless it is the first. */
void text_add_item(Text *text, const char *separator, const char *item);

/* Never NULL. Valid until the text next changes. */
const char *text_string(const Text *text);

/* Hands the string to the caller, who frees it, and leaves the text empty. */
char *text_take(Text *text);
void text_free(Text *text);

/* The caller frees the result. */
char *text_format(const char *format, ...) PRINTF_LIKE(1);

/* Copies as much as fits in `size` bytes with the terminator, never half a character. */
void text_copy(char *destination, size_t size, const char *source);

bool text_equal(const char *a, const char *b);

/* Whether two names are the same but for ASCII case and the choice of '_', '-' or ' '. */
bool text_same_name(const char *a, const char *b);

/* Finds the valid name nearest to a wrong one. Set `wanted`, offer each valid name, then fail. */
typedef struct {
    const char *wanted;
    const char *best;
    size_t distance;
    Text offered;
} Nearest;

void nearest_offer(Nearest *nearest, const char *name);

/* Says: unknown WHAT "wanted"; did you mean "best"? Then lists what is allowed, if that is short
 * enough. Frees `nearest`; returns false. */
bool nearest_fail(Nearest *nearest, const char *what, Error *error);
