/* What a component's box says. */
#include <math.h>

#include "engine/media/report.h"

#define STRAINED_LOAD 0.8
#define FULL_LOAD 0.97
#define OFTEN_SHORT 0.1 /* of the time */
#define SOME_STALLED 0.01
#define MANY_STALLED 0.05

static void describe_video(const Record *settings, Text *line) {
    Video video = media_origin_video(settings);
    if (video.protocol == PROTOCOL_WEBRTC) {
        text_add(line, "live WebRTC");
        return;
    }
    const char *name = video.protocol == PROTOCOL_LL_HLS ? "LL-HLS" : "live HLS";
    text_addf(line, "%s %s", video.live ? name : "on demand",
              units_format(time_to_s(video.unit_ns), UNIT_SECONDS).text);
}

static void describe_setting(const Design *design, const Component *component, Text *line) {
    if (component->kind == &media_audience_kind) {
        text_addf(line, "%s viewers",
                  units_format(record_number(&design->workload, "viewers"), UNIT_NONE).text);
    } else if (component->kind == &media_origin_kind) {
        describe_video(&component->settings, line);
    } else {
        text_addf(
            line, "%s%s",
            units_format(record_number(&component->settings, "capacity_gbps"), UNIT_GBPS).text,
            component->kind == &media_forwarder_kind ? " each" : "");
    }
}

static void judge_audience(const double *figures, Summary *summary, Text *line) {
    double stalled = figures[NODE_STALL_SHARE];
    if (!isnan(stalled)) {
        text_addf(line, "stalled %.1f%%", 100 * stalled);
    }
    if (stalled >= SOME_STALLED) {
        summary->health = stalled >= MANY_STALLED ? HEALTH_OVERLOADED : HEALTH_STRAINED;
    }
}

static Health health_of(const double *figures) {
    if (figures[NODE_DOWN] > 0) {
        return HEALTH_DOWN;
    }
    if (figures[NODE_UTILIZATION] >= FULL_LOAD || figures[NODE_WAIT] >= time_to_ms(NS_PER_S)) {
        return HEALTH_OVERLOADED;
    }
    if (figures[NODE_UTILIZATION] >= STRAINED_LOAD || figures[NODE_SHORT_SHARE] >= OFTEN_SHORT) {
        return HEALTH_STRAINED;
    }
    return figures[NODE_SENT] > 0 ? HEALTH_FINE : HEALTH_IDLE;
}

static void judge_node(const double *figures, Summary *summary, Text *line) {
    summary->health = health_of(figures);
    summary->load = figures[NODE_UTILIZATION] > 1 ? 1 : figures[NODE_UTILIZATION];
    if (summary->health == HEALTH_DOWN || summary->health == HEALTH_IDLE) {
        text_add(line, summary->health == HEALTH_DOWN ? "down" : "unused");
    } else if (figures[NODE_WAIT] > 0) {
        text_addf(line, "waits %s", units_format(figures[NODE_WAIT] / 1e3, UNIT_SECONDS).text);
    } else if (summary->health != HEALTH_FINE && figures[NODE_SHORT_SHARE] > 0) {
        text_addf(line, "full %.0f%% of time", 100 * figures[NODE_SHORT_SHARE]);
    } else if (!isnan(figures[NODE_HIT_RATE])) {
        text_addf(line, "hits %s", units_format(figures[NODE_HIT_RATE], UNIT_SHARE).text);
    } else if (isnan(figures[NODE_VIEWERS]) && figures[NODE_RPS] > 0) {
        text_addf(line, "gets %s", units_format(figures[NODE_RPS], UNIT_RPS).text);
    } else {
        text_addf(line, "sends %s", units_format(figures[NODE_SENT], UNIT_GBPS).text);
    }
}

Summary media_summarize(const Design *design, const Component *component, const Result *result) {
    Summary summary = {.copies = 1, .group = "", .load = NAN};
    if (component->kind == &media_forwarder_kind) {
        summary.copies = record_integer(&component->settings, "replicas");
    }
    Text line = {0};
    describe_setting(design, component, &line);
    text_copy(summary.setting, sizeof summary.setting, text_string(&line));
    text_free(&line);

    const double *figures = result_figures(result, component);
    if (figures != NULL) {
        (component->kind->is_source ? judge_audience : judge_node)(figures, &summary, &line);
    }
    text_copy(summary.activity, sizeof summary.activity, text_string(&line));
    text_free(&line);
    return summary;
}
