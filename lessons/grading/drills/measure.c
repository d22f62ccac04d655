#include "lessons/grading/drills/measure.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MOST_TYPED_BYTES = 64
};

typedef enum {
    DIMENSION_RATE,
    DIMENSION_TIME,
    DIMENSION_BYTES,
    DIMENSION_BANDWIDTH,
    DIMENSION_SHARE,
} Dimension;

typedef struct {
    Dimension dimension;
    double size;
    const char *spellings; /* with spaces between */
} Measure;

/* Where case alone parts bits from bytes, bits come first, so "mb/s" is megabits. */
static const Measure measures[] = {
    {DIMENSION_RATE, 1, "/s /sec rps qps req/s"},
    {DIMENSION_RATE, 1.0 / 60, "/min"},
    {DIMENSION_RATE, 1.0 / 3600, "/h /hour"},
    {DIMENSION_RATE, 1.0 / 86400, "/day"},
    {DIMENSION_TIME, 1e-6, "us µs"},
    {DIMENSION_TIME, 1e-3, "ms"},
    {DIMENSION_TIME, 1, "s sec secs second seconds"},
    {DIMENSION_TIME, 60, "m min mins minute minutes"},
    {DIMENSION_TIME, 3600, "h hr hrs hour hours"},
    {DIMENSION_TIME, 86400, "d day days"},
    {DIMENSION_TIME, 7 * 86400, "week weeks"},
    {DIMENSION_TIME, 365 * 86400, "y yr year years"},
    {DIMENSION_BYTES, 1, "B bytes"},
    {DIMENSION_BYTES, 1e3, "kB"},
    {DIMENSION_BYTES, 1e6, "MB"},
    {DIMENSION_BYTES, 1e9, "GB"},
    {DIMENSION_BYTES, 1e12, "TB"},
    {DIMENSION_BYTES, 1e15, "PB"},
    {DIMENSION_BYTES, 0x1p10, "KiB"},
    {DIMENSION_BYTES, 0x1p20, "MiB"},
    {DIMENSION_BYTES, 0x1p30, "GiB"},
    {DIMENSION_BYTES, 0x1p40, "TiB"},
    {DIMENSION_BANDWIDTH, 1e3, "kb/s kbps kbit/s"},
    {DIMENSION_BANDWIDTH, 1e6, "Mb/s Mbps Mbit/s"},
    {DIMENSION_BANDWIDTH, 1e9, "Gb/s Gbps Gbit/s"},
    {DIMENSION_BANDWIDTH, 1e12, "Tb/s Tbps Tbit/s"},
    {DIMENSION_BANDWIDTH, 8e3, "kB/s KB/s kBps KBps"},
    {DIMENSION_BANDWIDTH, 8e6, "MB/s MBps"},
    {DIMENSION_BANDWIDTH, 8e9, "GB/s GBps"},
    {DIMENSION_BANDWIDTH, 8e12, "TB/s TBps"},
    {DIMENSION_SHARE, 1, "% percent"},
};

/* Of counts and rates. */
static const struct {
    const char *word;
    double size;
} multipliers[] = {
    {"", 1},    {"k", 1e3},       {"thousand", 1e3}, {"m", 1e6},
    {"b", 1e9}, {"million", 1e6}, {"bn", 1e9},       {"billion", 1e9},
};

typedef int Comparison(const char *a, const char *b, size_t length);

static const Measure *search(const char *word, Comparison *compare) {
    size_t length = strlen(word);
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        for (const char *at = measures[i].spellings; *at != '\0'; at += strspn(at, " ")) {
            size_t own = strcspn(at, " ");
            if (own == length && compare(at, word, length) == 0) {
                return &measures[i];
            }
            at += own;
        }
    }
    return NULL;
}

static const Measure *find(const char *word) {
    const Measure *exact = search(word, strncmp);
    return exact != NULL ? exact : search(word, strncasecmp);
}

/* How many of `unit` one `word` is; NAN if it measures something else. */
static double convert(const char *word, const char *unit) {
    const Measure *to = find(unit);
    if (word[0] == '\0' || (to == NULL && text_same_name(word, unit))) {
        return 1;
    }
    const Measure *from = find(word);
    return from != NULL && to != NULL && from->dimension == to->dimension ? from->size / to->size
                                                                          : NAN;
}

static double read_ending(const char *ending, const char *unit) {
    const Measure *asked = find(unit);
    bool multiplies = asked == NULL || asked->dimension == DIMENSION_RATE;
    double factor = NAN;
    for (size_t i = 0; i < (multiplies ? COUNT_OF(multipliers) : 1) && isnan(factor); i++) {
        size_t length = strlen(multipliers[i].word);
        if (strncasecmp(ending, multipliers[i].word, length) == 0) {
            factor = multipliers[i].size * convert(ending + length, unit);
        }
    }
    return factor;
}

/* A space between digits stays, and is refused: "1 5" is not fifteen. */
static void drop_spaces(const char *typed, char *kept) {
    size_t length = 0;
    for (typed += strspn(typed, " $~"); *typed != '\0'; typed++) {
        if (*typed != ' ' || isdigit((unsigned char)typed[1])) {
            kept[length++] = *typed;
        }
    }
    kept[length] = '\0';
}

/* Skips an "e6" at `ending`, and returns what it multiplies by. An "e" alone is left. */
static double read_exponent(char **ending) {
    if (tolower((unsigned char)**ending) != 'e') {
        return 1;
    }
    char *end = NULL;
    long exponent = strtol(*ending + 1, &end, 10);
    *ending = end > *ending + 1 ? end : *ending;
    return pow(10, (double)exponent);
}

bool measure_parse(const char *typed, const char *unit, double *value, Error *error) {
    char text[MOST_TYPED_BYTES + 1] = "";
    if (strlen(typed) <= MOST_TYPED_BYTES) {
        drop_spaces(typed, text);
    }
    char *ending = text + strspn(text, "0123456789.,");
    char *digits_end = ending;
    double factor = read_exponent(&ending);
    factor *= read_ending(ending, unit);
    *digits_end = '\0';

    if (text[0] != '\0' && !units_parse(text, UNIT_NONE, value, error)) {
        return false;
    }
    if (text[0] == '\0' || !isfinite(*value * factor)) {
        return error_set(error, "type one number, such as 250 or %s",
                         measure_format(1500, unit).text);
    }
    *value *= factor;
    return true;
}

Formatted measure_format(double value, const char *unit) {
    if (text_equal(unit, "%")) {
        return units_format(value / 100, UNIT_SHARE);
    }
    Formatted formatted = units_format(value, UNIT_NONE);
    size_t length = strlen(formatted.text);
    snprintf(formatted.text + length, sizeof formatted.text - length, "%s%s",
             unit[0] == '/' ? "" : " ", unit);
    return formatted;
}
