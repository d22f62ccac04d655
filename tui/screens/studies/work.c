/* A study as it passes from a menu to a job to a screen. */
#include "tui/screens/studies/desk.h"

Work *work_new(const StudyKind *kind, const Design *design, Terms terms) {
    Work *work = memory_alloc(1, sizeof *work);
    work->kind = kind;
    work->design = design_copy(design);
    work->terms = terms;
    return work;
}

Work *work_new_comparison(const Design *a, const Design *b, Terms terms, const char *subject) {
    Work *work = work_new(&compare_kind, b, terms);
    work->other = design_copy(a);
    work->subject = memory_copy_string(subject);
    work->seeds = (SeedRange){.first = 1, .count = COMPARE_SEEDS};
    return work;
}

Work *work_new_on_axis(const Design *design, const Axis *axis, size_t side, Terms terms) {
    Work *work =
        work_new_comparison(design, design, terms, "A and B are both made from your design.");
    work->axis = axis;
    work->side = side;
    return work;
}

void work_free(Work *work) {
    if (work == NULL) {
        return;
    }
    compare_free(&work->comparison);
    robustness_free(&work->robustness);
    sweep_free(&work->sweep);
    alternatives_free(&work->alternatives);
    frontier_free(&work->frontier);
    hunt_free(&work->hunt);
    study_free(work->study);
    design_free(work->design);
    design_free(work->other);
    free(work->subject);
    free(work);
}

Errand *errand_new(Work *work) {
    return memory_copy(&(Errand){.work = work}, 1, sizeof(Errand));
}

void errand_run(void *errand, Effort *effort) {
    Work *work = ((Errand *)errand)->work;
    work->succeeded =
        supervisor_allows(POWER_STUDIES, NULL, &work->error) && work->kind->run(work, effort);
}

void errand_free(void *errand) {
    work_free(((Errand *)errand)->work);
    free(errand);
}
