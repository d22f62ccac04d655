#include "tui/screens/home/sandbox.h"

#include <string.h>

#include "tui/draw/readout.h"
#include "tui/screens/home/history.h"
#include "tui/screens/home/shelf.h"
#include "tui/screens/reference/reader.h"
#include "tui/screens/shell/dialog.h"
#include "tui/screens/workspace/open.h"

enum {
    ACTION_NEW = ACTION_NONE + 1,
    ACTION_IMPORT,
    ACTION_FIND,
    ACTION_RENAME,
    ACTION_DELETE,
    ACTION_COPY,
    ACTION_HISTORY,
    ACTION_EXPORT,
};

static const Binding shared_bindings[] = {
    {.action = ACTION_IMPORT,
     .keys = "I",
     .hint = "import",
     .help = "Read a design file or a Systemlab export",
     .essential = true},
    {.action = ACTION_NEW, .keys = "n", .hint = "new", .help = "Start a design from a template"},
    {.action = ACTION_FIND, .keys = "/", .hint = "find", .help = "Find a design or a template"},
    {.keys = "Up Down k j", .help = "Move through the list"},
};

static const Binding template_bindings[] = {
    {.keys = "Enter", .hint = "start from this", .help = "Start a design from this template"},
};

static const Binding design_bindings[] = {
    {.keys = "Enter", .hint = "open", .help = "Open the design"},
    {.action = ACTION_RENAME, .keys = "r", .hint = "rename", .help = "Rename it"},
    {.action = ACTION_COPY, .keys = "c", .hint = "copy", .help = "Copy it under another name"},
    {.action = ACTION_DELETE, .keys = "x Delete", .hint = "delete", .help = "Delete it"},
    {.action = ACTION_EXPORT, .keys = "E", .hint = "export", .help = "Write it to a file"},
    {.action = ACTION_HISTORY, .keys = "H", .hint = "history", .help = "Its earlier revisions"},
};

static const Keymap shared_keymap = {
    .bindings = shared_bindings, .count = COUNT_OF(shared_bindings), .parent = &screen_keymap};
static const Keymap template_keymap = {
    .bindings = template_bindings, .count = COUNT_OF(template_bindings), .parent = &shared_keymap};
static const Keymap design_keymap = {
    .bindings = design_bindings, .count = COUNT_OF(design_bindings), .parent = &shared_keymap};

/* New designs */

static bool create(Shelf *shelf, const char *name, const Design *original, Error *error) {
    Design *design = design_copy(original);
    text_copy(design->name, sizeof design->name, name);
    Draft draft;
    bool created = draft_create(app_actor(shelf->app), app_now(), name, design, &draft, error);
    design_free(design);
    if (created) {
        shelf_refresh(shelf, name);
    }
    return created;
}

static void open_design(const Shelf *shelf, const char *name) {
    Error error;
    if (!workspace_open_sandbox(shelf->app, name, &error)) {
        app_fail(shelf->app, &error);
    }
}

static bool start_named(void *context, const char *name, Error *error) {
    Shelf *shelf = context;
    bool created = create(shelf, name, shelf_template(shelf)->design, error);
    if (created) {
        open_design(shelf, name);
    }
    return created;
}

static void open_selected(Shelf *shelf) {
    const Template *template = shelf_template(shelf);
    if (template == NULL) {
        open_design(shelf, shelf_saved(shelf)->place.name);
        return;
    }
    dialog_prompt(shelf->app, "New design", "What shall it be called?",
                  shelf_free_place(shelf, template->design->name).name, start_named, shelf);
}

static void open_row(void *context, int row) {
    Shelf *shelf = context;
    shelf->list.selected = row;
    shelf_read_selected(shelf);
    open_selected(shelf);
}

static void offer(Shelf *shelf, const char *title, size_t designs) {
    Menu menu = {0};
    for (size_t i = 0; i < designs; i++) {
        menu_add(&menu, (int)i, shelf->saved.items[i].place.name, "Your design.", NULL);
    }
    for (size_t i = 0; i < shelf->templates.count; i++) {
        const Template *template = &shelf->templates.items[i];
        menu_add(&menu, (int)(shelf->saved.count + i), template->design->name,
                 template->description, NULL);
    }
    dialog_menu(shelf->app, title, menu, open_row, shelf);
}

/* Import */

static void write_notes(const void *data, Grid *page) {
    const ImportNotes *notes = data;
    page_text(page, STYLE_PLAIN, "The design is in your sandbox. In converting it:");
    page_gap(page);
    for (size_t i = 0; i < notes->count; i++) {
        readout_remark(page, TONE_INFORMATION, notes->items[i]);
    }
}

static void free_notes(void *data) {
    import_notes_free(data);
    free(data);
}

static bool import_file(void *context, const char *path, Error *error) {
    static const Reading reading = {
        .heading = "Imported", .write = write_notes, .free = free_notes};
    Shelf *shelf = context;
    ImportNotes notes;
    Design *design = transfer_import(path, &notes, error);
    if (design == NULL) {
        return false;
    }

    bool has_name = design->name[strspn(design->name, " ")] != '\0';
    Place place = shelf_free_place(shelf, has_name ? design->name : "Imported");
    bool created = create(shelf, place.name, design, error);
    design_free(design);
    if (created && notes.count > 0) {
        reader_open(shelf->app, place.name, &reading, memory_copy(&notes, 1, sizeof notes));
        return true;
    }
    if (created) {
        app_say(shelf->app, STYLE_GOOD, GLYPH_PASS " Imported as %s", place.name);
    }
    import_notes_free(&notes);
    return created;
}

/* The selected design */

static bool rename_to(void *context, const char *name, Error *error) {
    Shelf *shelf = context;
    bool renamed = draft_rename(app_actor(shelf->app), &shelf->draft, name, error);
    if (renamed) {
        shelf_refresh(shelf, name);
    }
    return renamed;
}

static bool copy_to(void *context, const char *name, Error *error) {
    Shelf *shelf = context;
    return create(shelf, name, shelf->design, error);
}

static void delete_selected(void *context) {
    Shelf *shelf = context;
    Error error;
    if (!draft_delete(app_actor(shelf->app), &shelf->draft, &error)) {
        app_fail(shelf->app, &error);
    }
    shelf_refresh(shelf, NULL);
}

static void act_on_design(Shelf *shelf, int action) {
    App *app = shelf->app;
    const char *name = shelf->draft.place.name;
    if (action == ACTION_RENAME) {
        dialog_prompt(app, "Rename", "What shall it be called?", name, rename_to, shelf);
    } else if (action == ACTION_DELETE) {
        char *question = text_format("Delete \"%s\" and its history? There is no undo.", name);
        dialog_confirm(app, "Delete", question, delete_selected, shelf);
        free(question);
    } else if (shelf->design == NULL) {
        app_say(app, STYLE_BAD, "This design cannot be read.");
    } else if (action == ACTION_COPY) {
        dialog_prompt(app, "Copy", "What shall the copy be called?",
                      shelf_free_place(shelf, name).name, copy_to, shelf);
    } else if (action == ACTION_HISTORY) {
        history_open(app, name, &shelf->draft, shelf->design, NULL, NULL);
    } else {
        transfer_export(&shelf->export, app, shelf->design, name);
    }
}

/* The screen */

static void sandbox_handle(void *state, int action, const Event *event) {
    Shelf *shelf = state;
    if (action >= ACTION_RENAME) {
        act_on_design(shelf, action);
    } else if (action == ACTION_FIND) {
        offer(shelf, "Find", shelf->saved.count);
    } else if (action == ACTION_NEW) {
        offer(shelf, "Start from", 0);
    } else if (action == ACTION_IMPORT) {
        dialog_prompt(shelf->app, "Import", "Which file? A design file, or a Systemlab export.", "",
                      import_file, shelf);
    } else {
        ListOutcome outcome = list_handle(&shelf->list, event);
        if (outcome == LIST_MOVED) {
            shelf_read_selected(shelf);
        } else if (outcome == LIST_CHOSEN) {
            open_selected(shelf);
        }
    }
}

static void sandbox_title(void *state, Text *title) {
    (void)state;
    text_add(title, "Sandbox");
}

static const Keymap *sandbox_keymap(void *state) {
    return shelf_saved(state) != NULL ? &design_keymap : &template_keymap;
}

static void sandbox_resume(void *state) {
    const Saved *saved = shelf_saved(state);
    shelf_refresh(state, saved != NULL ? saved->place.name : NULL);
}

static void sandbox_free(void *state) {
    Shelf *shelf = state;
    templates_free(&shelf->templates);
    design_free(shelf->design);
    free(shelf->saved.items);
    free(shelf);
}

static const Screen screen = {.title = sandbox_title,
                              .keymap = sandbox_keymap,
                              .draw = shelf_draw,
                              .handle = sandbox_handle,
                              .resume = sandbox_resume,
                              .free = sandbox_free};

bool sandbox_open(App *app, Error *error) {
    Shelf *shelf = memory_alloc(1, sizeof *shelf);
    shelf->app = app;
    if (!templates_read(&shelf->templates, error)) {
        sandbox_free(shelf);
        return false;
    }
    shelf_refresh(shelf, NULL);
    app_push(app, &screen, shelf);
    return true;
}
