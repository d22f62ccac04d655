#include "engine/study/headroom.h"

#include <math.h>

#include "engine/study/trial.h"

enum {
    OWN_LOAD = 100,
    MOST_LOAD = 3200,
    DOWNWARD_STEP = 10,
    PROBES = 2, /* loads tried at once */
};

typedef struct {
    const Study *study;
    Effort *effort;
    Error *error;
    Headroom *headroom;
    bool at_limit; /* of the engine, or of the workload's settings */
} Search;

static bool still_passes(const void *context, const Trial *trial) {
    (void)context;
    return trial->passed;
}

static Design *at_load(const Study *study, int percent) {
    Design *design = design_copy(study->design);
    design->world->scale_load(design, (double)percent / OWN_LOAD);
    return design;
}

/* Tries rising loads, and believes them up to the first that fails. */
static bool probe(Search *search, const int *loads, size_t count) {
    Trial trials[PROBES] = {0};
    for (size_t i = 0; i < count; i++) {
        trials[i].design = at_load(search->study, loads[i]);
    }
    TrialFilter filter = {.goes_on = still_passes};
    bool ran = trials_run(search->study, trials, count, &filter, search->effort, search->error);

    for (size_t i = 0; ran && i < count; i++) {
        if (trials[i].obstacle != NULL) {
            search->at_limit = true;
            ran = loads[i] > OWN_LOAD || trial_ran(&trials[i], search->error);
            break;
        }
        if (!trials[i].passed) {
            search->headroom->fails_at = loads[i];
            search->headroom->failure = trial_failure(&trials[i], search->study);
            break;
        }
        search->headroom->passes_at = loads[i];
    }

    for (size_t i = 0; i < count; i++) {
        trial_free(&trials[i]);
    }
    return ran;
}

/* Whether the workload's settings have room for that load. */
static bool can_scale(const Study *study, int percent) {
    Design *loaded = at_load(study, percent);
    Design *beyond = at_load(study, 2 * percent);
    bool differs = !design_same_revision(loaded, beyond);
    design_free(loaded);
    design_free(beyond);
    return differs;
}

static bool climb(Search *search) {
    const Headroom *headroom = search->headroom;
    while (headroom->fails_at == 0 && headroom->passes_at < MOST_LOAD && !search->at_limit) {
        int loads[PROBES] = {headroom->passes_at * 3 / 2, headroom->passes_at * 2};
        search->at_limit = !can_scale(search->study, loads[1]);
        if (!search->at_limit && !probe(search, loads, PROBES)) {
            return false;
        }
    }
    return true;
}

/* In small steps, since too little traffic can fail an objective too. */
static bool descend(Search *search) {
    Headroom *headroom = search->headroom;
    Headroom own = *headroom;
    for (int load = OWN_LOAD - DOWNWARD_STEP; load > 0 && headroom->passes_at == 0;
         load -= DOWNWARD_STEP) {
        if (!probe(search, &load, 1)) {
            return false;
        }
    }
    *headroom = headroom->passes_at == 0 ? own : *headroom;
    return true;
}

static bool narrow(Search *search) {
    const Headroom *headroom = search->headroom;
    while (headroom->passes_at > 0 && headroom->fails_at > headroom->passes_at + 1 &&
           !search->at_limit) {
        int gap = headroom->fails_at - headroom->passes_at;
        int third = gap < 3 ? 1 : gap / 3;
        int loads[PROBES] = {headroom->passes_at + third, headroom->fails_at - third};
        if (!probe(search, loads, gap < 3 ? 1 : PROBES)) {
            return false;
        }
    }
    return true;
}

bool headroom_find(const Study *study, Effort *effort, Headroom *headroom, Error *error) {
    Search search = {.study = study, .effort = effort, .error = error, .headroom = headroom};
    *headroom = (Headroom){0};
    return probe(&search, (int[]){OWN_LOAD}, 1) &&
           (headroom->fails_at == 0 ? climb(&search) : descend(&search)) && narrow(&search);
}

char *headroom_describe(const Headroom *headroom) {
    const char *failure = headroom->failure.text;
    Formatted more = units_format(headroom->passes_at - OWN_LOAD, UNIT_NONE);
    if (headroom->passes_at == 0) {
        return text_format("No headroom: it fails %s, and less traffic does not make it pass.",
                           failure);
    }
    if (headroom->passes_at < OWN_LOAD) {
        return text_format("No headroom: it passes with %d%% less traffic. Above that it fails %s.",
                           OWN_LOAD - headroom->passes_at, failure);
    }
    if (headroom->fails_at == OWN_LOAD + 1) {
        return text_format("Headroom: under 1%%. With 1%% more traffic it fails %s.", failure);
    }
    if (headroom->fails_at == 0) {
        return text_format("Headroom: at least %s%% more traffic, the most that was tried.",
                           more.text);
    }
    return text_format("Headroom: %s%% more traffic. Above that it fails %s.", more.text, failure);
}

Json *headroom_to_json(const Headroom *headroom) {
    double passes_at = headroom->passes_at > 0 ? (double)headroom->passes_at : NAN;
    double fails_at = headroom->fails_at > 0 ? (double)headroom->fails_at : NAN;
    Json *json = json_new_object();
    json_add_number(json, "share", (passes_at - OWN_LOAD) / OWN_LOAD);
    json_add_number(json, "passes_at", passes_at / OWN_LOAD);
    json_add_number(json, "fails_at", fails_at / OWN_LOAD);
    json_add_string(json, "failure", headroom->fails_at > 0 ? headroom->failure.text : NULL);
    return json;
}
