/* The one allocator. Running out of memory ends the program with status 2, so nothing here returns
 * NULL. Whatever is not from an arena is released with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `tidy_up` runs, on any thread, before the program says that it is out of memory. NULL for none.
 */
void memory_on_running_out(void (*tidy_up)(void));

/* Has the allocator keep a little of what is freed. One run after another then reuses its pages,
 * and does not have the system clear new ones. */
void memory_keep_freed(void);

/* The opposite, for a process that is one of hundreds. */
void memory_return_promptly(void);

/* Zeroed. */
void *memory_alloc(size_t count, size_t size) __attribute__((returns_nonnull));

/* Keeps the contents; any new part is not zeroed. */
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* The same for an array that will be filled from its start, keeping the first `kept` items. A big
 * one gets large pages where the system has them, which cost far less to bring in. */
void *memory_enlarge(void *block, size_t kept, size_t count, size_t size)
    __attribute__((returns_nonnull));

void *memory_copy(const void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_copy_string(const char *string) __attribute__((returns_nonnull));

/* Returns `array` with room for a zeroed item at index `count`. It keeps no capacity, so the array
 * must have grown only through this function. It may have shrunk.
 *
 *     list = memory_extend(list, count, sizeof *list);
 *     list[count++] = item;
 */
void *memory_extend(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

/* Closes the gap left by the item at `index`, and lowers `count`. */
void memory_remove(void *array, size_t *count, size_t index, size_t size);

/* Blocks that are all released together. A zeroed Arena is empty. */
typedef struct {
    void **blocks;
    size_t count;
} Arena;

/* Zeroed. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
char *arena_copy_string(Arena *arena, const char *string) __attribute__((returns_nonnull));
void arena_free(Arena *arena);
