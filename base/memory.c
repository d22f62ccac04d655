#include "base/memory.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    MIB = 1 << 20,
    HUGE_PAGE = 2 * MIB
};

static void (*_Atomic tidy_up_hook)(void);

void memory_keep_freed(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, MIB);
    mallopt(M_TOP_PAD, MIB);
    mallopt(M_TRIM_THRESHOLD, 2 * MIB);
#endif
}

/* Left alone, glibc keeps a heap for each thread, and each as large as its largest simulation. */
void memory_return_promptly(void) {
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, MIB / 4);
    mallopt(M_TOP_PAD, MIB / 8);
    mallopt(M_TRIM_THRESHOLD, MIB / 8);
#endif
}

void memory_on_running_out(void (*tidy_up)(void)) {
    tidy_up_hook = tidy_up;
}

static _Noreturn void run_out(void) {
    void (*tidy_up)(void) = atomic_exchange(&tidy_up_hook, NULL);
    if (tidy_up != NULL) {
        tidy_up();
    }

    struct rlimit limit;
    fputs("headroom: out of memory", stderr);
    if (getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        fprintf(stderr, ", at the limit of %llu MiB", (unsigned long long)limit.rlim_cur >> 20);
    }
    fputs("; try fewer requests or keys. Saved edits are kept, and H in the list of designs goes "
          "back to an earlier one\n",
          stderr);
    exit(2);
}

static void *checked(void *block) {
    if (block == NULL) {
        run_out();
    }
    return block;
}

void *memory_alloc(size_t count, size_t size) {
    return checked(calloc(count > 0 ? count : 1, size > 0 ? size : 1));
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) {
        return checked(NULL);
    }
    return checked(realloc(block, bytes > 0 ? bytes : 1));
}

void *memory_enlarge(void *block, size_t kept, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes < MIB) {
        return memory_resize(block, count, size);
    }

    bytes += -bytes % HUGE_PAGE;
    void *larger = checked(aligned_alloc(HUGE_PAGE, bytes));
#ifdef MADV_HUGEPAGE
    madvise(larger, bytes, MADV_HUGEPAGE);
#endif
    if (kept > 0) {
        memcpy(larger, block, kept * size);
    }
    free(block);
    return larger;
}

void *memory_copy(const void *block, size_t count, size_t size) {
    void *copy = memory_resize(NULL, count, size);
    if (count > 0) {
        memcpy(copy, block, count * size);
    }
    return copy;
}

char *memory_copy_string(const char *string) {
    return memory_copy(string, strlen(string) + 1, 1);
}

void *memory_extend(void *array, size_t count, size_t size) {
    /* The capacity is always a power of two, so the array can be full only at one of those. */
    if ((count & (count - 1)) == 0) {
        array = memory_resize(array, count > 0 ? 2 * count : 1, size);
    }
    memset((char *)array + count * size, 0, size);
    return array;
}

void memory_remove(void *array, size_t *count, size_t index, size_t size) {
    char *gap = (char *)array + index * size;
    *count -= 1;
    memmove(gap, gap + size, (*count - index) * size);
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    void *block = memory_alloc(count, size);
    arena->blocks = memory_extend(arena->blocks, arena->count, sizeof *arena->blocks);
    arena->blocks[arena->count++] = block;
    return block;
}

char *arena_copy_string(Arena *arena, const char *string) {
    size_t size = strlen(string) + 1;
    return memcpy(arena_alloc(arena, size, 1), string, size);
}

void arena_free(Arena *arena) {
    for (size_t i = 0; i < arena->count; i++) {
        free(arena->blocks[i]);
    }
    free(arena->blocks);
    *arena = (Arena){0};
}
