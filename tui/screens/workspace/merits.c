/* The marks beyond a pass: earning them, and showing how the last check stands. */
#include "tui/draw/teaching.h"
#include "tui/screens/workspace/workspace.h"

void merits_judge_lean(Workspace *workspace) {
    Error error;
    workspace->merits.lean = marks_lean(workspace->check);
    if (!progress_record_lean(app_actor(workspace->app), app_now(), workspace->check,
                              workspace->merits.lean, &error)) {
        app_fail(workspace->app, &error);
    }
}

void merits_judge_robust(void *context, Hash revision, size_t passed) {
    Workspace *workspace = context;
    const Check *check = workspace->check;
    if (!check->passed || !text_equal(check->revision.hex, revision.hex)) {
        return;
    }

    Merits *merits = &workspace->merits;
    merits->robust = marks_robust_from(passed);
    merits->robust_revision = revision;
    Error error;
    if (!progress_record_robust(app_actor(workspace->app), app_now(), check, merits->robust,
                                &error)) {
        app_fail(workspace->app, &error);
    }
}

bool merits_are_pending(void *state) {
    const Workspace *workspace = state;
    return studies_are_following(workspace->studies) && workspace->check->passed;
}

void merits_add_to_page(const Workspace *workspace, Grid *page) {
    const Merits *merits = &workspace->merits;
    if (text_equal(merits->robust_revision.hex, workspace->check->revision.hex)) {
        teaching_robust(page, merits->robust);
    } else if (supervisor_allows(POWER_STUDIES, workspace->lesson->card.id, NULL)) {
        page_textf(page, STYLE_DIM, GLYPH_PENDING " Robust? Trying %d other seeds" GLYPH_ELLIPSIS,
                   MARKS_ROBUST_SEEDS);
    }
    teaching_lean(page, workspace->design->world, merits->lean);
}
