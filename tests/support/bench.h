/* Timing for `make bench`. Each figure is printed as a row beside its target. */
#pragma once

#include <stdbool.h>

typedef struct {
    double cpu_ms; /* user and system, on all threads */
    double wall_ms;
    double peak_mib;
    int status;
} Timing;

double bench_cpu_ms(void); /* used so far by this process */
double bench_wall_ms(void);

/* The medians of several runs of a whole process, its output thrown away. `arguments` ends with
 * NULL; a first argument of "headroom" means the binary under test. */
Timing bench_command(int repeats, const char *const *arguments);

/* The CPU time of 500 million steps of xorshift32 in node, against which CPU targets are set. */
double bench_yardstick_ms(void);

/* Reorders `values`. */
double bench_median(double *values, int count);

/* A target of NAN only prints the figure. */
void bench_at_most(const char *work, double measured, double target, const char *unit);
void bench_at_least(const char *work, double measured, double target, const char *unit);

/* A row with no target: CPU time and memory. */
void bench_report(const char *work, Timing timing);

/* For main to return: 1 if any target was missed. */
int bench_status(void);
