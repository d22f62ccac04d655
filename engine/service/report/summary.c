/* What a component's box says. */
#include <math.h>

#include "engine/service/report/findings.h"

static void describe_setting(const Design *design, const Component *component, Text *line) {
    const Behaviour *behaviour = component->kind->behaviour;
    const Record *workload = &design->workload;
    if (behaviour->describe != NULL) {
        behaviour->describe(&component->settings, line);
    } else if (!component->kind->is_source) {
        text_add(line,
                 units_format(record_number(&component->settings, "capacity_rps"), UNIT_RPS).text);
        text_add(line, record_has(&component->settings, "replicas") ? " each" : "");
    } else if (record_integer(workload, "arrivals") == ARRIVALS_CLOSED) {
        text_addf(line, "%s users", PLAIN(record_number(workload, "population")));
    } else {
        text_add(line, units_format(record_number(workload, "rate_rps"), UNIT_RPS).text);
    }
}

static bool has_long_line(const double *figures) {
    return figures[FIGURE_WAITING] >= 20 * figures[FIGURE_REPLICAS];
}

static void describe_activity(const double *figures, Text *line) {
    if (figures[FIGURE_REPLICAS_DOWN] > 0) {
        text_addf(line, "%s down", PLAIN(figures[FIGURE_REPLICAS_DOWN]));
        if (has_long_line(figures)) {
            text_addf(line, ", %s waiting", PLAIN(figures[FIGURE_WAITING]));
        }
    } else if (has_long_line(figures)) {
        text_addf(line, "%s waiting", PLAIN(figures[FIGURE_WAITING]));
    } else if (!isnan(figures[FIGURE_HIT_RATE])) {
        text_addf(line, "hits %.0f%%", 100 * figures[FIGURE_HIT_RATE]);
    } else if (!isnan(figures[FIGURE_BACKLOG])) {
        text_addf(line, "%s %s", PLAIN(figures[FIGURE_BACKLOG]),
                  figures[FIGURE_BACKLOG] == 1 ? "job" : "jobs");
    } else if (figures[FIGURE_REJECTED] > 0) {
        text_addf(line, "%s rejected", PLAIN(figures[FIGURE_REJECTED]));
    } else if (!isnan(figures[FIGURE_ARRIVAL_RATE])) {
        text_addf(line, "gets %s",
                  units_format(round(figures[FIGURE_ARRIVAL_RATE]), UNIT_RPS).text);
    }
}

static Health judge(const double *figures, double load) {
    if (figures[FIGURE_REPLICAS_DOWN] >= figures[FIGURE_REPLICAS]) {
        return HEALTH_DOWN;
    }
    if (load >= 0.97 || has_long_line(figures)) {
        return HEALTH_OVERLOADED;
    }
    if (load >= 0.8 || figures[FIGURE_REPLICAS_DOWN] > 0) {
        return HEALTH_STRAINED;
    }
    return figures[FIGURE_ARRIVAL_RATE] == 0 ? HEALTH_IDLE : HEALTH_FINE;
}

Summary report_summarize(const Design *design, const Component *component, const Result *result) {
    const Record *settings = &component->settings;
    Summary summary = {.copies = 1, .group = "", .load = NAN};
    Text line = {0};
    describe_setting(design, component, &line);
    text_copy(summary.setting, sizeof summary.setting, text_string(&line));
    text_free(&line);
    if (component->kind->is_source) {
        return summary;
    }

    summary.copies = record_integer(settings, "replicas");
    summary.group = schema_find(settings->schema, "region", NULL) != NULL
                        ? record_text(settings, "region")
                        : "";
    const double *figures = result_figures(result, component);
    if (record_switch(settings, "offline")) {
        text_add(&line, "offline");
        summary.health = HEALTH_DOWN;
    } else if (figures != NULL) {
        /* The busiest replica is what requests feel; an average would hide an idle one beside it.
         */
        summary.load = fmax(figures[FIGURE_UTILIZATION], figures[FIGURE_PEAK_UTILIZATION]);
        summary.health = judge(figures, summary.load);
        describe_activity(figures, &line);
    }
    text_copy(summary.activity, sizeof summary.activity, text_string(&line));
    text_free(&line);
    return summary;
}
