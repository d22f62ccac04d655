#include "tests/support/bench.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

#ifdef __APPLE__
static const double peak_units_per_mib = 1024 * 1024;
#else
static const double peak_units_per_mib = 1024;
#endif

static bool any_missed;

static double clock_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + (double)now.tv_nsec / 1e6;
}

double bench_cpu_ms(void) {
    return clock_ms(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_wall_ms(void) {
    return clock_ms(CLOCK_MONOTONIC);
}

static double to_ms(struct timeval time) {
    return 1e3 * (double)time.tv_sec + (double)time.tv_usec / 1e3;
}

static Timing time_once(const char *const *arguments) {
    const char *program = text_equal(arguments[0], "headroom") ? getenv("HEADROOM") : arguments[0];
    double started_ms = bench_wall_ms();
    pid_t child = program != NULL ? fork() : -1;
    if (child == 0) {
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        execvp(program, (char *const *)arguments);
        _exit(127);
    }

    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) ||
        WEXITSTATUS(status) == 127) {
        fprintf(stderr, "cannot run %s\n", arguments[0]);
        exit(2);
    }
    return (Timing){.cpu_ms = to_ms(usage.ru_utime) + to_ms(usage.ru_stime),
                    .wall_ms = bench_wall_ms() - started_ms,
                    .peak_mib = (double)usage.ru_maxrss / peak_units_per_mib,
                    .status = WEXITSTATUS(status)};
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[count / 2];
}

Timing bench_command(int repeats, const char *const *arguments) {
    double *cpu_ms = memory_alloc((size_t)repeats, sizeof *cpu_ms);
    double *wall_ms = memory_alloc((size_t)repeats, sizeof *wall_ms);
    Timing timing = {0};
    for (int i = 0; i < repeats; i++) {
        Timing once = time_once(arguments);
        cpu_ms[i] = once.cpu_ms;
        wall_ms[i] = once.wall_ms;
        timing.peak_mib = fmax(timing.peak_mib, once.peak_mib);
        timing.status = once.status;
    }

    timing.cpu_ms = bench_median(cpu_ms, repeats);
    timing.wall_ms = bench_median(wall_ms, repeats);
    free(cpu_ms);
    free(wall_ms);
    return timing;
}

double bench_yardstick_ms(void) {
    static const char script[] = "function spin() { let x = 1; for (let i = 0; i < 5e8; i++) "
                                 "{ x ^= x << 13; x ^= x >>> 17; x ^= x << 5; } return x; } "
                                 "console.log(spin());";
    const char *const idle[] = {"node", "-e", "", NULL};
    const char *const spinning[] = {"node", "-e", script, NULL};
    return bench_command(3, spinning).cpu_ms - bench_command(3, idle).cpu_ms;
}

static void print_row(const char *work, double measured, const char *bound, double target,
                      const char *unit, bool met) {
    printf("%-62s %9.2f %-6s", work, measured, unit);
    if (!isnan(target)) {
        printf(" %s %-8.4g %s", bound, target, met ? "ok" : "MISSED");
        any_missed = any_missed || !met;
    }
    printf("\n");
    fflush(stdout);
}

void bench_at_most(const char *work, double measured, double target, const char *unit) {
    print_row(work, measured, "at most ", target, unit, measured <= target);
}

void bench_at_least(const char *work, double measured, double target, const char *unit) {
    print_row(work, measured, "at least", target, unit, measured >= target);
}

void bench_report(const char *work, Timing timing) {
    printf("%-62s %9.2f ms of CPU %6.1f MiB\n", work, timing.cpu_ms, timing.peak_mib);
    fflush(stdout);
}

int bench_status(void) {
    return any_missed;
}
