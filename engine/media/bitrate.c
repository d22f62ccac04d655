#include "engine/media/bitrate.h"

#include <math.h>

#include "engine/core/maths.h"

#define FAST_HALF_LIFE_S 3.0
#define SLOW_HALF_LIFE_S 8.0
#define SAFETY 0.9       /* the share of the estimate that is relied on */
#define BOLA_GAMMA_P 5.0 /* how much BOLA prefers playing on to a better picture */

static void average_add(Average *average, double value) {
    average->sum = average->kept * average->sum + (1 - average->kept) * value;
    average->weight = average->kept * average->weight + (1 - average->kept);
}

/* On a steady connection each unit takes as long as the last, and so ages the averages as much. */
void media_estimate_add(Estimate *estimate, double bits, int64_t transfer_ns) {
    double seconds = time_to_s(transfer_ns);
    if (transfer_ns != estimate->transfer_ns) {
        estimate->transfer_ns = transfer_ns;
        estimate->fast.kept = maths_exp(-M_LN2 * (seconds / FAST_HALF_LIFE_S));
        estimate->slow.kept = maths_exp(-M_LN2 * (seconds / SLOW_HALF_LIFE_S));
    }
    average_add(&estimate->fast, bits / seconds);
    average_add(&estimate->slow, bits / seconds);
}

double media_estimate_bps(const Estimate *estimate, double first_bps) {
    if (estimate->slow.weight == 0) {
        return first_bps;
    }
    return fmin(estimate->fast.sum / estimate->fast.weight,
                estimate->slow.sum / estimate->slow.weight);
}

int media_rung_within(const Video *video, double bps) {
    int rung = video->rung_count - 1;
    while (rung > 0 && video->rung_bps[rung] > bps) {
        rung--;
    }
    return rung;
}

/* The highest rung whose unit would arrive in no more time than it plays for. */
static int by_throughput(const MediaPlan *plan, const Estimate *estimate) {
    double transferring = 1 - (double)estimate->latency_ns / (double)plan->video.unit_ns;
    double bps = media_estimate_bps(estimate, plan->player.first_bps);
    return media_rung_within(&plan->video, SAFETY * bps * transferring);
}

/* A live player cannot buffer what has not been filmed, so it aims no higher than its hold-back. */
static int by_buffer(const MediaPlan *plan, int64_t buffer_ns) {
    const Video *video = &plan->video;
    int64_t most_ns = plan->player.buffer_ns;
    if (video->live) {
        most_ns = time_earlier(most_ns, plan->player.hold_back * video->unit_ns);
    }
    double scale_s = time_to_s(most_ns - video->unit_ns) /
                     (video->utility[video->rung_count - 1] + BOLA_GAMMA_P);

    int best = 0;
    double best_score = -INFINITY;
    for (int rung = 0; rung < video->rung_count; rung++) {
        double gain_s = scale_s * (video->utility[rung] + BOLA_GAMMA_P) - time_to_s(buffer_ns);
        double score = gain_s / video->rung_bps[rung];
        if (score > best_score) {
            best = rung;
            best_score = score;
        }
    }
    return best;
}

int media_rung_choose(const MediaPlan *plan, const Estimate *estimate, int64_t buffer_ns,
                      int last_rung) {
    int supported = by_throughput(plan, estimate);
    if (plan->player.rule == RULE_THROUGHPUT) {
        return supported;
    }

    int wanted = by_buffer(plan, buffer_ns);
    int ceiling = supported + 1 > last_rung ? supported + 1 : last_rung;
    return wanted < ceiling ? wanted : ceiling;
}
