#include "engine/design/design.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "engine/design/world.h"

static const char digits[] = "0123456789";

const Setting component_settings[] = {
    {.name = "label",
     .title = "Label",
     .help = "What to call it on screen. It changes no result.",
     .type = SETTING_TEXT,
     .role = SETTING_NOTE,
     .maximum = 200},
    {0},
};

Design *design_new(const World *world) {
    Design *design = memory_alloc(1, sizeof *design);
    design->world = world;
    design->components = memory_alloc(0, sizeof *design->components);
    design->links = memory_alloc(0, sizeof *design->links);
    design->workload.schema = world->workload;
    return design;
}

static Component *append_component(Design *design) {
    design->components =
        memory_extend(design->components, design->component_count, sizeof *design->components);
    return &design->components[design->component_count++];
}

Design *design_copy(const Design *design) {
    Design *copy = design_new(design->world);
    text_copy(copy->name, sizeof copy->name, design->name);
    for (size_t i = 0; i < design->component_count; i++) {
        Component *component = append_component(copy);
        *component = design->components[i];
        component->settings = record_copy(&design->components[i].settings);
    }
    for (size_t i = 0; i < design->link_count; i++) {
        copy->links = memory_extend(copy->links, copy->link_count, sizeof *copy->links);
        Link *link = &copy->links[copy->link_count++];
        *link = design->links[i];
        link->settings = record_copy(&design->links[i].settings);
    }
    copy->workload = record_copy(&design->workload);
    copy->faults = record_list_copy(design->faults);
    return copy;
}

void design_free(Design *design) {
    if (design == NULL) {
        return;
    }
    for (size_t i = 0; i < design->component_count; i++) {
        record_free(&design->components[i].settings);
    }
    for (size_t i = 0; i < design->link_count; i++) {
        record_free(&design->links[i].settings);
    }
    record_free(&design->workload);
    record_list_free(&design->faults);
    free(design->components);
    free(design->links);
    free(design);
}

/* Looking things up */

Component *design_component(const Design *design, const char *id, Error *error) {
    for (size_t i = 0; i < design->component_count; i++) {
        if (text_equal(design->components[i].id, id)) {
            return &design->components[i];
        }
    }

    if (error != NULL) {
        Nearest nearest = {.wanted = id};
        for (size_t i = 0; i < design->component_count; i++) {
            nearest_offer(&nearest, design->components[i].id);
        }
        nearest_fail(&nearest, "component", error);
    }
    return NULL;
}

Link *design_link(const Design *design, const char *from, const char *to) {
    for (size_t i = 0; i < design->link_count; i++) {
        if (text_equal(design->links[i].from, from) && text_equal(design->links[i].to, to)) {
            return &design->links[i];
        }
    }
    return NULL;
}

const char *component_title(const Component *component) {
    const char *label = record_text(&component->settings, "label");
    return label[0] != '\0' ? label : component->id;
}

LinkName link_name(const Link *link) {
    LinkName name;
    snprintf(name.text, sizeof name.text, "%s>%s", link->from, link->to);
    return name;
}

size_t design_links_from(const Design *design, const char *id) {
    size_t count = 0;
    for (size_t i = 0; i < design->link_count; i++) {
        count += text_equal(design->links[i].from, id);
    }
    return count;
}

size_t design_links_to(const Design *design, const char *id) {
    size_t count = 0;
    for (size_t i = 0; i < design->link_count; i++) {
        count += text_equal(design->links[i].to, id);
    }
    return count;
}

/* How much two ids share, leaving out any digits at the end of that. */
static size_t common_stem(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] == b[length] && a[length] != '\0') {
        length++;
    }
    while (length > 0 && a[length - 1] >= '0' && a[length - 1] <= '9') {
        length--;
    }
    return length;
}

int design_compare_ids(const char *a, const char *b) {
    size_t stem = common_stem(a, b);
    a += stem;
    b += stem;
    for (;;) {
        size_t a_digits = strspn(a, digits);
        size_t b_digits = strspn(b, digits);
        if (a_digits > 0 && b_digits > 0 && a_digits != b_digits) {
            return a_digits < b_digits ? -1 : 1;
        }
        size_t length = a_digits > 0 && b_digits > 0 ? a_digits : 1;
        int order = strncmp(a, b, length);
        if (order != 0 || *a == '\0') {
            return order;
        }
        a += length;
        b += length;
    }
}

/* Adding and removing */

static bool check_new_id(const Design *design, const char *id, Error *error) {
    if (strlen(id) >= DESIGN_ID_SIZE) {
        return error_set(error, "an id is longer than the limit of %d bytes", DESIGN_ID_SIZE - 1);
    }
    char *clean = unicode_clean(id);
    bool is_plain = text_equal(clean, id) && strchr(id, '>') == NULL;
    free(clean);
    if (id[0] == '\0' || !is_plain) {
        return error_set(error, "an id cannot be empty, or hold \">\" or a control character");
    }
    if (design_component(design, id, NULL) != NULL) {
        return error_set(error, "the id \"%s\" is used twice; give each component its own", id);
    }
    return true;
}

/* Tries "db", "db2", "db3"... If the kind's last id is past all those, it counts on from that. */
static void invent_id(const Design *design, const Kind *kind, char id[DESIGN_ID_SIZE]) {
    enum {
        ROOM_FOR_NUMBER = 8
    };
    const char *last = "";
    for (size_t i = 0; i < design->component_count; i++) {
        const Component *other = &design->components[i];
        if (other->kind == kind && design_compare_ids(other->id, last) > 0) {
            last = other->id;
        }
    }

    char stem[DESIGN_ID_SIZE - ROOM_FOR_NUMBER];
    snprintf(id, DESIGN_ID_SIZE, "%s%d", kind->id_stem, DESIGN_MOST_COMPONENTS);
    bool counts_on = design_compare_ids(id, last) <= 0;
    text_copy(stem, sizeof stem, counts_on ? last : kind->id_stem);
    size_t length = strlen(stem);
    if (counts_on && strlen(last) >= sizeof stem) {
        last = ""; /* too long to count on from */
    } else if (counts_on && length > 2 && strchr(digits, stem[length - 1]) != NULL &&
               strchr(digits, stem[length - 2]) == NULL) {
        stem[length - 1] = '\0';
    }

    text_copy(id, DESIGN_ID_SIZE, stem);
    for (unsigned short number = 2;
         design_compare_ids(id, last) <= 0 || design_component(design, id, NULL) != NULL;
         number++) {
        snprintf(id, DESIGN_ID_SIZE, "%s%hu", stem, number);
    }
}

Component *design_add_component(Design *design, const Kind *kind, const char *id, Error *error) {
    if (design->component_count == DESIGN_MOST_COMPONENTS) {
        error_set(error, "more than the limit of %d components", DESIGN_MOST_COMPONENTS);
        return NULL;
    }
    Component added = {.kind = kind, .settings = {.schema = &kind->schema}};
    if (id == NULL) {
        invent_id(design, kind, added.id);
    } else if (check_new_id(design, id, error)) {
        text_copy(added.id, sizeof added.id, id);
    } else {
        return NULL;
    }

    Component *component = append_component(design);
    *component = added;
    return component;
}

static void remove_link_at(Design *design, size_t index) {
    record_free(&design->links[index].settings);
    memory_remove(design->links, &design->link_count, index, sizeof *design->links);
}

void design_remove_component(Design *design, const char *id) {
    Component *component = design_component(design, id, NULL);
    if (component == NULL) {
        return;
    }

    /* `id` may point into what is about to move, so the component's own is used. */
    for (size_t i = design->link_count; i-- > 0;) {
        const Link *link = &design->links[i];
        if (text_equal(link->from, component->id) || text_equal(link->to, component->id)) {
            remove_link_at(design, i);
        }
    }
    for (size_t i = design->faults.count; i-- > 0;) {
        if (text_equal(record_text(&design->faults.items[i], "target"), component->id)) {
            record_list_remove(&design->faults, i);
        }
    }
    record_free(&component->settings);
    memory_remove(design->components, &design->component_count,
                  (size_t)(component - design->components), sizeof *component);
}

void design_remove_link(Design *design, const char *from, const char *to) {
    const Link *link = design_link(design, from, to);
    if (link != NULL) {
        remove_link_at(design, (size_t)(link - design->links));
    }
}
