#include "base/text.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum {
    LONGEST_COMPARED = 64,
    LONGEST_LISTED = 800 /* or the message would be cut off */
};

static void reserve(Text *text, size_t extra) {
    size_t needed = text->length + extra + 1;
    if (text->bytes == NULL || needed > text->capacity) {
        text->capacity = needed < 32 ? 64 : 2 * needed;
        text->bytes = memory_resize(text->bytes, text->capacity, 1);
    }
}

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    reserve(text, length);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_vaddf(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    reserve(text, 0);
    size_t room = text->capacity - text->length;
    int length = vsnprintf(text->bytes + text->length, room, format, arguments);
    if (length >= 0 && (size_t)length >= room) {
        reserve(text, (size_t)length);
        vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
    }
    text->length += length >= 0 ? (size_t)length : 0;
    text->bytes[text->length] = '\0';
    va_end(again);
}

void text_addf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(text, format, arguments);
    va_end(arguments);
}

void text_add_item(Text *text, const char *separator, const char *item) {
    if (text->length > 0) {
        text_add(text, separator);
    }
    text_add(text, item);
}

const char *text_string(const Text *text) {
    return text->bytes != NULL ? text->bytes : "";
}

char *text_take(Text *text) {
    char *string = text->bytes != NULL ? text->bytes : memory_copy_string("");
    *text = (Text){0};
    return string;
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

char *text_format(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);
    return text_take(&text);
}

void text_copy(char *destination, size_t size, const char *source) {
    size_t length = strnlen(source, size - 1);
    while (length > 0 && ((unsigned char)source[length] & 0xc0) == 0x80) {
        length--;
    }
    memmove(destination, source, length);
    destination[length] = '\0';
}

bool text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static int fold(char letter) {
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A' + 'a';
    }
    return letter == '-' || letter == ' ' ? '_' : (unsigned char)letter;
}

bool text_same_name(const char *a, const char *b) {
    while (*a != '\0' && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's, except that a name which only adds an ending ("capacity", "capacity_rps") is 1. */
static size_t distance(const char *wanted, const char *name) {
    size_t rows = strnlen(wanted, LONGEST_COMPARED);
    size_t columns = strnlen(name, LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= columns; j++) {
        row[j] = j;
    }

    for (size_t i = 1; i <= rows; i++) {
        size_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= columns; j++) {
            size_t replaced = diagonal + (fold(wanted[i - 1]) != fold(name[j - 1]));
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }

    bool is_prefix = rows >= 3 && rows < columns && row[rows] == 0;
    return is_prefix ? 1 : row[columns];
}

void nearest_offer(Nearest *nearest, const char *name) {
    size_t away = distance(nearest->wanted, name);
    if (nearest->best == NULL || away < nearest->distance) {
        nearest->best = name;
        nearest->distance = away;
    }
    text_add_item(&nearest->offered, ", ", name);
}

bool nearest_fail(Nearest *nearest, const char *what, Error *error) {
    char wanted[LONGEST_COMPARED];
    text_copy(wanted, sizeof wanted, nearest->wanted);
    if (nearest->best == NULL) {
        error_set(error, "unknown %s \"%s\"; there are none to choose from", what, wanted);
    } else if (nearest->offered.length > LONGEST_LISTED) {
        error_set(error, "unknown %s \"%s\"; did you mean \"%s\"?", what, wanted, nearest->best);
    } else {
        error_set(error, "unknown %s \"%s\"; did you mean \"%s\"? Allowed: %s", what, wanted,
                  nearest->best, text_string(&nearest->offered));
    }
    text_free(&nearest->offered);
    return false;
}
