/* The metrics and tables of a result. */
#include <math.h>

#include "engine/core/samples.h"
#include "engine/sync/report.h"

const Metric sync_metrics[] = {
    [SYNC_CONVERGED] = {.name = "converged",
                        .title = "converged",
                        .help = "1 if every update was applied, else 0.",
                        .better = BETTER_HIGHER},
    [SYNC_CONVERGE_MS] = {.name = "converge_ms",
                          .title = "time to converge",
                          .help = "From the making of the last update until all were applied.",
                          .unit = UNIT_MS},
    [SYNC_VIOLATIONS] = {.name = "violations",
                         .title = "violations",
                         .help = "How many times an invariant broke."},
    [SYNC_UPDATES] = {.name = "updates",
                      .title = "updates",
                      .help = "Made by all devices together.",
                      .better = BETTER_NEITHER,
                      .exact = true},
    [SYNC_APPLIED] = {.name = "applied",
                      .title = "applied",
                      .help = "Different updates in the servers' state.",
                      .better = BETTER_HIGHER},
    [SYNC_MESSAGES] = {.name = "messages", .title = "messages", .help = "Sent, both ways."},
    [SYNC_MESSAGES_PER_UPDATE] = {.name = "messages_per_update",
                                  .title = "messages per update",
                                  .help = "2 when each is sent once and acknowledged once."},
    [SYNC_RESENT] = {.name = "resent", .title = "resent", .help = "Messages clients sent again."},
    [SYNC_MEAN_MS] = {.name = "mean_ms",
                      .title = "mean delay",
                      .help = "From making an update until it is applied, or else the deadline.",
                      .unit = UNIT_MS},
    [SYNC_P95_MS] = {.name = "p95_ms",
                     .title = "p95 delay",
                     .help = "95% of updates were applied within this long of being made.",
                     .unit = UNIT_MS},
    [SYNC_COST] = {.name = "cost",
                   .title = "cost",
                   .help = "The price of servers, disks and bookkeeping.",
                   .exact = true},
    {0},
};

enum {
    NODE_ARRIVALS,
    NODE_PENDING,
    NODE_RESENT,
    NODE_NEEDLESS,
    NODE_APPLIED,
    NODE_REPEATED,
    NODE_DUPLICATES,
    NODE_MOST_BUFFERED,
    NODE_REJECTED,
    NODE_UTILIZATION,
    NODE_DOWN,
};

const Metric sync_component_figures[] = {
    [NODE_ARRIVALS] = {.name = "arrivals",
                       .title = "arrivals",
                       .help = "Messages that reached it while it was up.",
                       .better = BETTER_NEITHER},
    [NODE_PENDING] = {.name = "pending",
                      .title = "pending",
                      .help = "Its updates that have been made and are not applied."},
    [NODE_RESENT] = {.name = "resent", .title = "resent", .help = "Messages it sent again."},
    [NODE_NEEDLESS] = {.name = "needless",
                       .title = "needless",
                       .help = "Resends of what the server already held."},
    [NODE_APPLIED] = {.name = "applied",
                      .title = "applied",
                      .help = "Different updates in its state.",
                      .better = BETTER_HIGHER},
    [NODE_REPEATED] = {.name = "reapplied",
                       .title = "applied again",
                       .help = "Times it applied an update that was already applied."},
    [NODE_DUPLICATES] = {.name = "duplicates",
                         .title = "duplicates",
                         .help = "Messages it read whose updates it already held."},
    [NODE_MOST_BUFFERED] = {.name = "most_buffered",
                            .title = "most buffered",
                            .help = "The most messages that waited at once for an earlier one."},
    [NODE_REJECTED] = {.name = "rejected",
                       .title = "rejected",
                       .help = "Messages dropped because its line was full."},
    [NODE_UTILIZATION] = {.name = "utilization",
                          .title = "load",
                          .help = "Share of the time spent reading, if its capacity has a limit.",
                          .unit = UNIT_SHARE,
                          .better = BETTER_NEITHER},
    [NODE_DOWN] = {.name = "down", .title = "down", .help = "1 while it is crashed, else 0."},
    {0},
};

enum {
    LINK_SENT,
    LINK_LOST,
    LINK_DELIVERED,
    LINK_DUPLICATED,
    LINK_PARTITIONED,
    LINK_ACKS
};

const Metric sync_link_figures[] = {
    [LINK_SENT] = {.name = "sent", .title = "sent", .help = "Messages, both ways."},
    [LINK_LOST] = {.name = "lost", .title = "lost", .help = "Dropped by chance."},
    [LINK_DELIVERED] = {.name = "delivered",
                        .title = "delivered",
                        .help = "Copies that crossed, duplicates included.",
                        .better = BETTER_NEITHER},
    [LINK_DUPLICATED] = {.name = "duplicated", .title = "duplicated", .help = "Arrived twice."},
    [LINK_PARTITIONED] = {.name = "partitioned",
                          .title = "partitioned",
                          .help = "Sent while the link was cut."},
    [LINK_ACKS] = {.name = "acks", .title = "acks", .help = "Of those sent, the server's."},
    {0},
};

static void add_link_counts(LinkCounts *sum, const LinkCounts *counts) {
    sum->sent += counts->sent;
    sum->delivered += counts->delivered;
    sum->lost += counts->lost;
    sum->duplicated += counts->duplicated;
    sum->partitioned += counts->partitioned;
}

static uint32_t updates_made(const SyncRun *run) {
    return run->now_ns >= sync_run_duration_ns(run)
               ? run->updates
               : (uint32_t)(run->now_ns / run->plan->interval_ns) + 1;
}

static uint32_t updates_applied(const SyncRun *run, const Session *session) {
    uint32_t count = sync_updates_in(run, session, session->applied);
    for (uint32_t i = session->applied; i < session->sent; i++) {
        if (session->packets[i].applied) {
            count += sync_updates_in(run, session, i + 1) - sync_updates_in(run, session, i);
        }
    }
    return count;
}

static void add_client(const SyncRun *run, const Node *client, Totals *totals) {
    uint32_t devices = client->plan->client.devices;
    totals->made += (uint64_t)devices * updates_made(run);
    for (const Session *session = client->sessions; session < client->sessions + devices;
         session++) {
        add_link_counts(&totals->links, &session->ways[TO_SERVER].counts);
        add_link_counts(&totals->links, &session->ways[TO_CLIENT].counts);
        totals->acks += session->ways[TO_CLIENT].counts.sent;
        totals->applied += updates_applied(run, session);
    }
}

Totals sync_totals(const SyncRun *run, const Node *node) {
    Totals totals = {0};
    for (const Node *client = run->nodes; client < run->nodes + run->plan->node_count; client++) {
        const Node *server = &run->nodes[client->plan->client.server];
        if (client->plan->is_client && (node == NULL || node == client || node == server)) {
            add_client(run, client, &totals);
        }
    }
    return totals;
}

static void read_delays(const SyncRun *run, double *metrics) {
    Samples samples;
    samples_init(&samples, run->delays_ns, (size_t)run->plan->devices * run->updates);
    if (samples.count > 0) {
        size_t rank = samples_rank(samples.count, 0.95);
        int64_t p95_ns = 0;
        samples_select(&samples, &rank, &p95_ns, 1);
        metrics[SYNC_P95_MS] = time_to_ms(p95_ns);
        metrics[SYNC_MEAN_MS] = samples.sum / (double)samples.count / NS_PER_MS;
    }
}

static void read_metrics(const SyncRun *run, double *metrics) {
    Totals totals = sync_totals(run, NULL);
    bool converged = totals.applied == (uint64_t)run->plan->devices * run->updates;
    metrics[SYNC_CONVERGED] = converged;
    metrics[SYNC_CONVERGE_MS] =
        converged ? time_to_ms(run->last_applied_ns - sync_run_duration_ns(run)) : NAN;
    metrics[SYNC_VIOLATIONS] = (double)run->violations;
    metrics[SYNC_UPDATES] = (double)totals.made;
    metrics[SYNC_APPLIED] = (double)totals.applied;
    metrics[SYNC_MESSAGES] = (double)totals.links.sent;
    metrics[SYNC_MESSAGES_PER_UPDATE] = (double)totals.links.sent / (double)totals.made;
    metrics[SYNC_COST] = run->plan->cost;

    metrics[SYNC_RESENT] = 0;
    for (size_t i = 0; i < run->plan->node_count; i++) {
        metrics[SYNC_RESENT] += (double)run->nodes[i].counts.resent;
    }
    read_delays(run, metrics);
}

static void read_link(const Totals *totals, double *row) {
    row[LINK_SENT] = (double)totals->links.sent;
    row[LINK_LOST] = (double)totals->links.lost;
    row[LINK_DELIVERED] = (double)totals->links.delivered;
    row[LINK_DUPLICATED] = (double)totals->links.duplicated;
    row[LINK_PARTITIONED] = (double)totals->links.partitioned;
    row[LINK_ACKS] = (double)totals->acks;
}

static void read_server(const SyncRun *run, const Node *node, double *row) {
    row[NODE_REPEATED] = (double)node->counts.repeated;
    row[NODE_DUPLICATES] = (double)node->counts.duplicates;
    row[NODE_MOST_BUFFERED] = (double)node->counts.most_buffered;
    row[NODE_REJECTED] = (double)node->counts.rejected;
    row[NODE_UTILIZATION] = sync_server_utilization(run, node);
}

static void read_node(const SyncRun *run, size_t index, Result *result) {
    const Node *node = &run->nodes[index];
    Totals totals = sync_totals(run, node);
    double *row = table_row(&result->components, index);
    row[NODE_ARRIVALS] = (double)node->counts.arrivals;
    row[NODE_PENDING] = (double)(totals.made - totals.applied);
    row[NODE_DOWN] = node->crashed != 0;
    if (node->plan->is_client) {
        row[NODE_RESENT] = (double)node->counts.resent;
        row[NODE_NEEDLESS] = (double)node->counts.needless;
        read_link(&totals, table_row(&result->links, node->plan->client.link));
    } else {
        row[NODE_APPLIED] = (double)totals.applied;
        read_server(run, node, row);
    }
}

static void read_faults(const SyncRun *run, Result *result) {
    result->faults = table_new(&result->arena, fault_figures, run->plan->fault_count);
    for (size_t i = 0; i < run->plan->fault_count; i++) {
        const FaultState *fault = &run->faults[i];
        double *row = table_row(&result->faults, i);
        result->faults.names[i] = result_keep(result, run->plan->faults[i].name);
        row[FAULT_STRUCK] = (double)fault->struck;
        if (fault->from_ns < TIME_NEVER) {
            row[FAULT_AT_S] = time_to_s(fault->from_ns);
            row[FAULT_FOR_S] =
                fault->until_ns < TIME_NEVER ? time_to_s(fault->until_ns - fault->from_ns) : NAN;
        }
    }
}

void sync_read(const void *state, Detail detail, Result *result) {
    const SyncRun *run = state;
    result->time_ns = run->now_ns;
    result->duration_ns = sync_run_duration_ns(run);
    result->finished = run->finished;

    read_metrics(run, result->metrics);
    for (size_t i = 0; i < run->plan->node_count; i++) {
        read_node(run, i, result);
    }
    read_faults(run, result);
    if (run->violations > 0) {
        char *text = sync_breach_describe(run);
        result->violation = (Violation){.invariant = sync_invariants[run->breach.invariant].name,
                                        .time_ns = run->breach.time_ns,
                                        .text = result_keep(result, text)};
        free(text);
    }

    if (detail >= DETAIL_SERIES) {
        sync_add_series(run, result);
        sync_add_remarks(run, result);
    }
}
