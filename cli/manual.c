/* headroom manual */
#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/manual_page.h"
#include "cli/output.h"

static char *bash_completion(void) {
    return memory_copy_string("_headroom() {\n"
                              "    local line=${COMP_LINE:0:COMP_POINT}\n"
                              "    COMPREPLY=($(headroom complete -- \"${line#*\"$1\"}\"))\n"
                              "}\n"
                              "complete -o default -F _headroom headroom\n");
}

/* It may be loaded from $fpath, or sourced. */
static char *zsh_completion(void) {
    return memory_copy_string(
        "#compdef headroom\n"
        "_headroom() {\n"
        "    compadd -- $(headroom complete -- \"${words[2,CURRENT]}\") || _files\n"
        "}\n"
        "if [[ $funcstack[1] == _headroom ]]; then\n"
        "    _headroom\n"
        "else\n"
        "    compdef _headroom headroom\n"
        "fi\n");
}

static const struct {
    const char *name;
    char *(*make)(void);
} formats[] = {
    {"man", manual_page_write},
    {"bash", bash_completion},
    {"zsh", zsh_completion},
};

static void print(const char *text, bool as_json) {
    if (as_json) {
        Json *json = json_new_object();
        json_add_string(json, "text", text);
        output_json(json);
    } else {
        fputs(text, stdout);
    }
}

static Status run(const Invocation *invocation, Error *error) {
    Nearest nearest = {.wanted = invocation->arguments[0]};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (text_same_name(formats[i].name, nearest.wanted)) {
            char *text = formats[i].make();
            print(text, invocation->json);
            free(text);
            text_free(&nearest.offered);
            return STATUS_DONE;
        }
        nearest_offer(&nearest, formats[i].name);
    }
    nearest_fail(&nearest, "format", error);
    return STATUS_ERROR;
}

const Command manual_command = {
    .name = "manual",
    .arguments = "FORMAT",
    .summary = "Print the man page, or completions for bash or zsh",
    .details = "FORMAT is man, bash or zsh. `make install` puts all three in place.",
    .example = "source <(headroom manual bash)",
    .run = run,
};
