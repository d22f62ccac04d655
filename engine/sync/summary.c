/* What a component's box says. */
#include <math.h>
#include <stdio.h>

#include "engine/sync/report.h"

static void summarize_client(const Record *settings, Summary *summary) {
    double retry_ms = record_number(settings, "retry_ms");
    summary->copies = record_integer(settings, "devices");
    snprintf(summary->setting, sizeof summary->setting, "%s%.30s",
             retry_ms > 0 ? "resend " : "never resends",
             retry_ms > 0 ? units_format(retry_ms, UNIT_MS).text : "");
}

/* The setting that departs furthest from the default protocol. */
static const char *server_trait(const Record *settings) {
    ServerPlan plan = sync_server_plan(settings);
    if (!plan.deduplicates) {
        return "applies copies";
    }
    if (!plan.in_order) {
        return "arrival order";
    }
    if (!sync_is_durable(settings)) {
        return "memory only";
    }
    if (plan.acks_on_receipt) {
        return "acks on receipt";
    }
    return plan.selective ? "selective acks" : "once, in order";
}

static Health health_of(const char *id, const Result *result) {
    const Table *figures = &result->components;
    if (table_get(figures, id, "down") > 0) {
        return HEALTH_DOWN;
    }
    if (table_get(figures, id, "rejected") > 0) {
        return HEALTH_OVERLOADED;
    }
    if (result->finished && table_get(figures, id, "pending") > 0) {
        return HEALTH_STRAINED;
    }
    return HEALTH_FINE;
}

Summary sync_summarize(const Design *design, const Component *component, const Result *result) {
    Summary summary = {.copies = 1, .group = "", .load = NAN};
    bool is_client = component->kind == &sync_client_kind;
    if (is_client) {
        summarize_client(&component->settings, &summary);
    } else {
        text_copy(summary.setting, sizeof summary.setting, server_trait(&component->settings));
    }

    const char *figure = is_client ? "resent" : "applied";
    double value = result != NULL ? table_get(&result->components, component->id, figure) : NAN;
    if (result != NULL && !isnan(value)) {
        snprintf(summary.activity, sizeof summary.activity, "%s %.30s", figure,
                 units_format(value, UNIT_NONE).text);
        summary.load = table_get(&result->components, component->id, "utilization");
        summary.health = health_of(component->id, result);
    }
    if (!is_client && design_links_to(design, component->id) == 0) {
        summary.health = HEALTH_IDLE;
    }
    return summary;
}
