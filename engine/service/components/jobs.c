#include "engine/service/components/jobs.h"

#include "engine/service/effects.h"

const Setting jobs_settings[] = {
    {.name = "max_deliveries",
     .title = "Dead letter after",
     .help = "Deliveries after which a job is set aside, though it might yet have worked.",
     .type = SETTING_INTEGER,
     .minimum = 1,
     .maximum = 1000,
     .unset = "never"},
    {0},
};

bool jobs_is_known(Run *run, const Call *call) {
    return (call->context.flags & CALL_KEYED) && call_writes(call) && effects_repeat(run, call);
}

Answer jobs_receipt(const Node *node, const Call *call) {
    Answer answer = {.version = VERSION_NONE, .reached = node->behaviour->reach};
    if (call_writes(call)) {
        answer.version = call_version(call);
        for (const Edge *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
            answer.reached |= edge_carries(edge, call) ? edge->to->reach : 0;
        }
    }
    return answer;
}

void jobs_reopen(Run *run, Job *job) {
    Ledger *ledger = &run->ledger;
    job->state = JOB_READY;
    job->call.stage->node->backlog++;
    if (++ledger->backlog > ledger->max_backlog) {
        ledger->max_backlog = ledger->backlog;
    }
}

Job *jobs_accept(Run *run, Stage *stage, const Call *call) {
    Job *job = (Job *)call_spawn(run, stage, &call->context);
    Context *context = &job->call.context;
    call_distinguish(&job->call, 0); /* doing it does not repeat accepting it */
    context->deadline_ns = TIME_NEVER;
    context->flags &= CALL_MEASURED | CALL_WRITES | CALL_TRACED;
    double poison_share = run->plan->workload.poison_share;
    if (poison_share > 0 && random_uniform(random_fork(run->arrivals.requests.kinds, "poison"),
                                           random_dice(context->request)) < poison_share) {
        context->flags |= CALL_POISONED;
    }

    Ledger *ledger = &run->ledger;
    if (ledger->job_count == LIMIT_JOBS) {
        run_halt(run, LIMIT_JOBS, "jobs", "shorten it");
    }
    ledger->job_delays_ns =
        memory_extend(ledger->job_delays_ns, ledger->job_count, sizeof(int64_t));
    ledger->job_classes = memory_extend(ledger->job_classes, ledger->job_count, sizeof(uint8_t));
    job->serial = (uint32_t)ledger->job_count++;
    ledger->job_classes[job->serial] = context->class_index;
    ledger->job_delays_ns[job->serial] = JOB_WAITING - run->now_ns;
    jobs_reopen(run, job);
    return job;
}

Call *jobs_deliver(Run *run, Call *parent, Job *job, Edge *edge, size_t replica) {
    Call *delivery = call_over(run, parent, edge);
    delivery->context.replica = (uint16_t)replica;

    if (job->deliveries++ > 0) {
        call_branch(delivery, BRANCH_DELIVERY, job->deliveries);
        edge_tally(edge, delivery)->retries++;
    } else {
        call_trace(run, &job->call, "queued as a job", job->call.entered_ns, run->now_ns);
    }
    job->state = JOB_OUT;
    return delivery;
}

static void close_job(Run *run, Job *job, int64_t delay_ns) {
    job->state = JOB_DONE;
    job->done_ns = run->now_ns;
    job->call.stage->node->backlog--;
    run->ledger.backlog--;
    if (!job->was_done) {
        job->was_done = true;
        run->ledger.job_delays_ns[job->serial] = delay_ns;
    }
}

void jobs_abandon(Run *run, Job *job, Count reason) {
    run->ledger.counts[reason] += !job->was_done;
    close_job(run, job, JOB_LOST);
}

void jobs_finish(Run *run, Job *job, uint8_t promised, Answer answer, KeyTable *order) {
    const Context *context = &job->call.context;
    const RequestClass *class = call_class(run, &job->call);
    if (class_is_satisfied(class, promised) && !class_is_satisfied(class, answer.reached)) {
        jobs_abandon(run, job, COUNT_LOST_JOBS);
        return;
    }

    if (!job->was_done && call_writes(&job->call)) {
        KeyEntry *last = key_table_find_or_add(run, order, context->key);
        run->ledger.counts[COUNT_OUT_OF_ORDER] += job->serial < last->version;
        last->version = job->serial > last->version ? job->serial : last->version;
    }
    close_job(run, job, run->now_ns - job->call.entered_ns);
}
