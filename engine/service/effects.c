#include "engine/service/effects.h"

bool effects_repeat(Run *run, const Call *call) {
    uint64_t work = random_mix((uint64_t)call->context.request << 32 | call->context.intent);
    return key_table_find_or_add(run, &run->effects, work)->count++ > 0;
}

void effects_count_repeat(Run *run, const Call *call) {
    run->ledger.counts[COUNT_DUPLICATES] += effects_repeat(run, call);
}

static void reply(Run *run, Stage *stage, Call *call, const Call *child) {
    (void)stage;
    if (answer_is_good(child->answer)) {
        effects_apply(run, call);
    }
    call_reply(run, call, child->answer);
}

static const StageType effects_type = {
    .size = sizeof(Stage), .enter = stage_pass_on, .reply = reply};

Stage *effects_wrap(Plan *plan, Node *node, Stage *inner) {
    return plan->may_repeat ? plan_add_stage(plan, &effects_type, node, inner) : inner;
}
