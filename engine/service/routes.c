#include "engine/service/routes.h"

#include "engine/service/run.h"

/* Few enough to be summed over all the links of a design. */
static const uint64_t most_routes = UINT64_C(1) << 50;

static const StageType relay_type = {.size = sizeof(Stage), .enter = stage_pass_on};

/* Returns how many different routes a call inside the component can have come by. */
static uint64_t number_routes_to(Plan *plan, Node *node, uint64_t *known) {
    uint64_t *count = &known[node - plan->nodes];
    if (*count != 0) {
        return *count;
    }

    *count = 1;
    for (Edge *edge = plan->edges; edge < plan->edges + plan->edge_count; edge++) {
        if (edge->to == node) {
            edge->earlier_inbound = node->last_inbound;
            node->last_inbound = (uint16_t)(edge - plan->edges);
            edge->route_step = *count;
            *count += number_routes_to(plan, edge->from, known);
        }
    }
    if (*count <= most_routes) {
        return *count;
    }

    /* With too many to go on from, each call stops at the door and a child starts afresh. */
    for (Edge *edge = plan->edges; edge < plan->edges + plan->edge_count; edge++) {
        if (edge->to == node) {
            edge->entry = plan_add_link_stage(plan, &relay_type, edge, edge->entry);
        }
    }
    *count = 1;
    return *count;
}

void routes_number(Plan *plan) {
    uint64_t known[DESIGN_MOST_COMPONENTS] = {0};
    for (size_t i = 0; i < plan->node_count; i++) {
        number_routes_to(plan, &plan->nodes[i], known);
    }
}

void routes_count_error(Run *run, const Call *call) {
    /* A request that found no link has been at no stage. */
    const Node *node = call->route != 0 ? call->stage->node : NULL;
    for (uint64_t route = call->route; route != 0;) {
        Edge *edge = &run->edges[node->last_inbound];
        while (edge->route_step > route) {
            edge = &run->edges[edge->earlier_inbound];
        }
        edge_tally(edge, call)->errors++;
        route -= edge->route_step;
        node = edge->from;
    }
}
