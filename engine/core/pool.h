/* Items of one size that never move and are reused. Each begins with a Pooled, whose generation
 * changes on release, so that a handle to a released item is known to be stale. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

typedef struct {
    uint32_t generation;
} Pooled;

/* Zero it and set item_size. */
typedef struct {
    size_t item_size;
    void **spare;
    size_t spare_count;
    size_t capacity;
    Arena chunks;
} Pool;

void pool_grow(Pool *pool);

/* Takes every item back, keeping the memory. */
void pool_reset(Pool *pool);
void pool_free(Pool *pool);

/* Past its Pooled, the item holds whatever it last held. */
static inline void *pool_take(Pool *pool) {
    if (pool->spare_count == 0) {
        pool_grow(pool);
    }
    return pool->spare[--pool->spare_count];
}

static inline void pool_release(Pool *pool, Pooled *item) {
    item->generation++;
    pool->spare[pool->spare_count++] = item;
}

/* Asks the processor to fetch the start of an item that will soon be needed. It may be NULL. */
static inline void pool_prefetch(const Pooled *item) {
    enum {
        CACHE_LINE = 64
    };
    __builtin_prefetch(item);
    if (item != NULL) {
        __builtin_prefetch((const char *)item + CACHE_LINE);
    }
}

static inline size_t pool_in_use(const Pool *pool) {
    return pool->capacity - pool->spare_count;
}
