/* Advice to the compiler, for the few functions that run for every event. */
#pragma once

/* The usual case does not need it. Kept apart, it spares that case the saving of registers. */
#define OUT_OF_LINE __attribute__((noinline))

#define ALWAYS_INLINE __attribute__((always_inline))
