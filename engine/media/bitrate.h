/* Measuring throughput and choosing a rung. */
#pragma once

#include "engine/media/plan.h"

/* An exponential average that is corrected for starting at zero. */
typedef struct {
    double sum;
    double weight;
    double kept; /* the share of both that outlasted the last transfer */
} Average;

/* Zeroed, it has measured nothing. */
typedef struct {
    Average fast;
    Average slow;
    int64_t latency_ns;  /* of the last request */
    int64_t transfer_ns; /* likewise, and above 0 */
} Estimate;

void media_estimate_add(Estimate *estimate, double bits, int64_t transfer_ns);

/* The lower of the two averages, or `first_bps` until there is one. */
double media_estimate_bps(const Estimate *estimate, double first_bps);

/* The highest rung at or below the rate, or else the lowest. */
int media_rung_within(const Video *video, double bps);

int media_rung_choose(const MediaPlan *plan, const Estimate *estimate, int64_t buffer_ns,
                      int last_rung);
