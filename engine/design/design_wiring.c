/* Adding links, under the rules that keep a design well formed. */
#include "base/memory.h"
#include "engine/design/world.h"

/* Whether links lead from `at` to `goal`. If so, adds the way there to `path`. */
static bool leads_to(const Design *design, const char *at, const char *goal, bool *followed,
                     Text *path) {
    bool found = text_equal(at, goal);
    for (size_t i = 0; i < design->link_count && !found; i++) {
        if (!followed[i] && text_equal(design->links[i].to, goal)) {
            followed[i] = true;
            found = leads_to(design, at, design->links[i].from, followed, path);
        }
    }
    if (found) {
        text_addf(path, "%s > ", goal);
    }
    return found;
}

static bool check_no_cycle(const Design *design, const char *from, const char *to, Error *error) {
    bool followed[DESIGN_MOST_LINKS] = {false};
    Text path = {0};
    bool cycle = (text_equal(from, to) || design_links_from(design, to) > 0) &&
                 leads_to(design, to, from, followed, &path);
    if (cycle) {
        error_set(
            error,
            "this link makes a cycle (%s%s); replies come back by themselves, so leave it out",
            text_string(&path), to);
    }
    text_free(&path);
    return !cycle;
}

/* Without routes there is no telling, so it may. */
static bool may_lead(const Routes *routes, size_t from, size_t to) {
    return routes == NULL || from == to || (routes->onward[from][to / 64] >> to % 64 & 1) != 0;
}

static void add_route(Routes *routes, size_t component_count, size_t from, size_t to) {
    for (size_t caller = 0; caller < component_count; caller++) {
        if (may_lead(routes, caller, from)) {
            routes->onward[caller][to / 64] |= UINT64_C(1) << to % 64;
            for (size_t word = 0; word < COUNT_OF(routes->onward[to]); word++) {
                routes->onward[caller][word] |= routes->onward[to][word];
            }
        }
    }
}

/* If the link can be added, it joins the routes, which may be NULL. */
static bool admit(const Design *design, Routes *routes, const char *from, const char *to,
                  Error *error) {
    const Component *caller = design_component(design, from, error);
    const Component *callee = caller != NULL ? design_component(design, to, error) : NULL;
    if (callee == NULL) {
        return false;
    }
    if (design->link_count == DESIGN_MOST_LINKS) {
        return error_set(error, "more than the limit of %d links", DESIGN_MOST_LINKS);
    }

    size_t start = (size_t)(caller - design->components);
    size_t end = (size_t)(callee - design->components);
    if (may_lead(routes, start, end) && design_link(design, from, to) != NULL) {
        return error_set(error, "%s is already linked to %s; one link is enough", from, to);
    }
    if ((may_lead(routes, end, start) && !check_no_cycle(design, from, to, error)) ||
        !design->world->can_link(design, caller, callee, error)) {
        return false;
    }

    if (routes != NULL) {
        add_route(routes, design->component_count, start, end);
    }
    return true;
}

bool design_can_link(const Design *design, const char *from, const char *to, Error *error) {
    return admit(design, NULL, from, to, error);
}

Link *design_add_routed_link(Design *design, Routes *routes, const char *from, const char *to,
                             Error *error) {
    if (!admit(design, routes, from, to, error)) {
        return NULL;
    }
    Link added = {.settings = {.schema = design->world->link}};
    text_copy(added.from, sizeof added.from, from);
    text_copy(added.to, sizeof added.to, to);

    design->links = memory_extend(design->links, design->link_count, sizeof added);
    design->links[design->link_count] = added;
    return &design->links[design->link_count++];
}

Link *design_add_link(Design *design, const char *from, const char *to, Error *error) {
    return design_add_routed_link(design, NULL, from, to, error);
}
