/* What is left of a design once everything that cannot affect a result is taken away. */
#include "base/memory.h"
#include "engine/design/world.h"

static int compare_components(const void *a, const void *b) {
    return design_compare_ids(((const Component *)a)->id, ((const Component *)b)->id);
}

static int compare_links(const void *a, const void *b) {
    const Link *first = a;
    const Link *second = b;
    int order = design_compare_ids(first->from, second->from);
    return order != 0 ? order : design_compare_ids(first->to, second->to);
}

Design *design_canonical(const Design *design) {
    Design *copy = design_copy(design);
    qsort(copy->components, copy->component_count, sizeof(Component), compare_components);
    qsort(copy->links, copy->link_count, sizeof(Link), compare_links);

    for (size_t i = 0; i < copy->component_count; i++) {
        record_sort(&copy->components[i].settings);
    }
    for (size_t i = 0; i < copy->link_count; i++) {
        record_sort(&copy->links[i].settings);
    }
    record_sort(&copy->workload);
    record_list_sort(&copy->faults);
    return copy;
}

Hash design_revision(const Design *design) {
    Design *canonical = design_canonical(design);
    Text text = {0};
    text_addf(&text, "world %s", design->world->name);
    for (size_t i = 0; i < canonical->component_count; i++) {
        const Component *component = &canonical->components[i];
        text_addf(&text, "\n%s %s>", component->kind->schema.name, component->id);
        record_canonical_text(&component->settings, &text);
    }
    for (size_t i = 0; i < canonical->link_count; i++) {
        text_addf(&text, "\nlink %s>", link_name(&canonical->links[i]).text);
        record_canonical_text(&canonical->links[i].settings, &text);
    }
    text_add(&text, "\nworkload ");
    record_canonical_text(&canonical->workload, &text);
    text_add(&text, "\nfaults ");
    record_list_canonical_text(canonical->faults, &text);

    Hash revision = hash_text(text_string(&text));
    text_free(&text);
    design_free(canonical);
    return revision;
}

bool design_same_revision(const Design *a, const Design *b) {
    return text_equal(design_revision(a).hex, design_revision(b).hex);
}

bool revisions_add(Revisions *revisions, const Design *design) {
    Hash revision = design_revision(design);
    for (size_t i = 0; i < revisions->count; i++) {
        if (text_equal(revisions->items[i].hex, revision.hex)) {
            return false;
        }
    }
    revisions->items = memory_extend(revisions->items, revisions->count, sizeof revision);
    revisions->items[revisions->count++] = revision;
    return true;
}
