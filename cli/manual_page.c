#include "cli/manual_page.h"

#include <stdlib.h>

#include "base/text.h"
#include "cli/command.h"

/* Each line starts with a zero-width character, so that none can be taken for a request. */
static void add_lines(Text *page, const char *text) {
    text_add(page, "\\&");
    for (const char *at = text; *at != '\0'; at++) {
        switch (*at) {
        case '\n':
            text_add(page, "\n\\&");
            break;
        case '\\':
            text_add(page, "\\e");
            break;
        case '-':
            text_add(page, "\\-");
            break;
        case '\'':
            text_add(page, "\\(aq");
            break;
        default:
            text_add_bytes(page, at, 1);
        }
    }
    text_add(page, "\n");
}

static void add_options(Text *page, const Option *options) {
    for (; options != NULL && options->name != NULL; options++) {
        char *term = text_format("--%s %s", options->name, options->value ? options->value : "");
        text_add(page, ".TP\n.B\n");
        add_lines(page, term);
        add_lines(page, options->help);
        free(term);
    }
}

static void add_commands(Text *page, const Command *const *list) {
    for (; *list != NULL; list++) {
        const Command *command = *list;
        text_addf(page, ".SS \"%s %s\"\n", command->name, command->arguments);
        add_lines(page, command->summary);
        if (command->details != NULL) {
            text_add(page, ".PP\n");
            add_lines(page, command->details);
        }
        add_options(page, command->options);
        if (command->example != NULL) {
            text_add(page, ".PP\nFor example:\n.RS\n.nf\n");
            add_lines(page, command->example);
            text_add(page, ".fi\n.RE\n");
        }
        if (command->subcommands != NULL) {
            add_commands(page, command->subcommands);
        }
    }
}

char *manual_page_write(void) {
    Text page = {0};
    text_add(&page, ".TH HEADROOM 1 \"\" \"headroom " HEADROOM_VERSION "\"\n"
                    ".SH NAME\nheadroom \\- a system-design trainer for the terminal\n"
                    ".SH SYNOPSIS\n.B headroom\n[COMMAND] [OPTIONS]\n"
                    ".SH DESCRIPTION\n"
                    "With no command it opens the lessons and the editor, where ? shows the keys.\n"
                    "A FILE of \\- is standard input.\n"
                    ".SH OPTIONS\n");
    add_options(&page, common_options);
    text_add(&page, ".SH COMMANDS\n");
    add_commands(&page, commands);
    text_add(&page,
             ".SH \"EXIT STATUS\"\n"
             "0 done or passed, 1 not passed or a failure found, 2 an error.\n"
             ".SH ENVIRONMENT\n"
             ".TP\n.B HEADROOM_DB\nWhere progress is kept. Otherwise it is\n"
             "headroom/headroom.db under $XDG_DATA_HOME or \\(ti/.local/share.\n"
             ".TP\n.B HEADROOM_THREADS\nHow many threads to use. Otherwise one for each core.\n"
             ".TP\n.B NO_COLOR\nTurns colour off.\n"
             ".TP\n.B LC_ALL, LC_CTYPE, LANG\nText is in ASCII unless the locale is UTF-8.\n"
             ".SH \"SEE ALSO\"\n"
             "The manual starts at README.md, in share/doc/headroom under the same prefix as this "
             "page.\n");
    return text_take(&page);
}
