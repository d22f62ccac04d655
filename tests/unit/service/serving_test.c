/* Each setting of the components that pass calls on has its effect. The figures are worked by hand;
 * see scenario.h. */
#include "engine/service/components/kinds.h"
#include "tests/support/scenario.h"
#include "tests/support/testing.h"

static const char first_replica_crashes[] =
    "{'kind': 'crash', 'target': 'api', 'replicas': 1, 'at_s': 2, 'for_s': 5}";

TEST(a_visit_is_work_and_then_latency) {
    scenario("users>api", "api.capacity_rps=500 api.latency_ms=30");
    assert_effect("api.capacity_rps", "api.utilization", 0.2, 0.0003);
    assert_effect("api.latency_ms", "mean_ms", 32, 0);
    scenario_change("api.workers=8");
    assert_effect("api.workers", "mean_ms", 8 * 2 + 30, 0);

    scenario("users>api", "api.capacity_rps=100k workload.rate_rps=1000");
    assert_effect("api.service", "p95_ms", 0.01, 0);
    scenario_change("api.service=exponential");
    assert_effect("api.service", "p50_ms", 0.01 * 0.6931, 0.0003);
    scenario_change("api.service=lognormal api.sigma=1");
    assert_effect("api.sigma", "p50_ms", 0.01 * 0.6065, 0.0003);
}

/* api2's second call waits 1 ms and works 1 ms, while api3's one call, which came after it, works
 * 2 ms. They leave in one instant. The first to reach the database takes 1 ms there; the other
 * takes 2 ms, which for api2's would be past its time-out. */
TEST(departures_of_one_instant_go_in_the_order_of_arrival) {
    scenario("users>api api>api2 api>api3 api2>db api3>db",
             "workload.rate_rps=10 api>api2.times=2 api3.capacity_rps=500 api2>db.timeout_ms=1.5");
    assert_figure("api2>db.timeouts", 0, 0);
    assert_figure("mean_ms", 5, 0);
}

TEST(only_a_balancer_reaches_other_replicas) {
    scenario("users>api", "api.replicas=4");
    assert_figure("api.peak_utilization", 0.1, 0.0002);
    scenario("users>lb lb>api lb>api2", "api.replicas=3");
    assert_effect("api.replicas", "api2.arrivals", 250, 0);
    scenario_change("api.offline=on");
    assert_effect("api.offline", "api2.arrivals", 1000, 0);
}

TEST(a_bounded_line_rejects_the_excess) {
    scenario("users>api", "api.capacity_rps=50 api.max_queue=10");
    assert_effect("api.max_queue", "rejected", 500 - 10, 2);
    assert_figure("p99_ms", 11 * 20, 10);

    scenario_change("api.shed_by_priority=on");
    scenario_workload(
        "'classes': [{'name': 'pay', 'priority': 'high'}, {'name': 'browse', 'share': 4}]");
    assert_effect("api.shed_by_priority", "pay.success_rate", 1, 0);
}

TEST(under_overload_newest_first_keeps_half_fast) {
    scenario("users>api", "api.capacity_rps=60 api.discipline=lifo workload.deadline_ms=1000");
    assert_effect("api.discipline", "throughput_rps", 60, 1);
}

TEST(dropping_expired_work_frees_the_server_once_the_rush_is_over) {
    /* The pause leaves 300 calls, of which all but the last 50 have expired. */
    scenario("users>api", "api.capacity_rps=200 api.drop_expired=on workload.deadline_ms=500");
    scenario_faults("{'kind': 'pause', 'at_s': 2, 'for_s': 3}");
    assert_effect("api.drop_expired", "api.dropped", 250, 1);
    assert_figure("timed_out", 251, 2);
}

TEST(a_server_waits_for_the_slowest_or_for_the_sum) {
    scenario("users>api api>db api>db2", "db.latency_ms=9 db2.latency_ms=19");
    assert_figure("mean_ms", 1 + 20, 0);
    scenario_change("api.calls=sequential");
    assert_effect("api.calls", "mean_ms", 1 + 10 + 20, 0);
}

TEST(an_idempotent_server_makes_retried_writes_harmless) {
    scenario("users>api api>db", "workload.read_share=0 db.latency_ms=20 users>api.timeout_ms=10 "
                                 "users>api.retries=1 users>api.backoff_ms=0");
    assert_figure("duplicates", 1000, 2);
    scenario_change("api.idempotent=on");
    assert_effect("api.idempotent", "duplicates", 0, 0);
    assert_figure("api.utilization", 0.22, 0.001);
}

TEST(autoscaling_follows_the_load_after_a_delay) {
    /* At 5 s one replica is 80% busy, so it asks for two. */
    scenario("users>lb lb>api", "api.capacity_rps=125 api.max_replicas=8 workload.duration_s=20");
    assert_effect("api.max_replicas", "api.replicas", (5 * 1 + 15 * 2) / 20.0, 0);
    assert_figure("api.peak_utilization", (15 * 0.8 + 5 * 0.4) / 20, 0.002);
    scenario_change("api.startup_s=5");
    assert_effect("api.startup_s", "api.peak_utilization", (10 * 0.8 + 10 * 0.4) / 20, 0.002);
    scenario_change("api.target_utilization=30%");
    assert_effect("api.target_utilization", "api.replicas", (5 * 1 + 15 * 3) / 20.0, 0);
    scenario_change("api.scale_interval_s=2");
    assert_effect("api.scale_interval_s", "api.replicas", (2 * 1 + 18 * 3) / 20.0, 0);

    /* With no traffic from 10 s, one goes at 12 s and one at 14 s. */
    scenario_workload("'pattern': 'piecewise', 'pieces': [{'at_s': 10, 'factor': 0}]");
    assert_figure("api.replicas", (2 * 1 + 10 * 3 + 2 * 2 + 6 * 1) / 20.0, 0);
}

TEST(balancing_algorithms_differ) {
    /* One target holds each call for a second, so it is nearly always the busier. */
    scenario("users>lb lb>api lb>api2", "api2.latency_ms=999 lb.algorithm=least_connections");
    assert_effect("lb.algorithm", "api2.arrivals", 10, 1);
    scenario_change("lb.algorithm=two_choices");
    assert_effect("lb.algorithm", "api2.arrivals", 10, 1);

    /* In turn, calls reach a replica at least 12 ms apart. At random, some follow each other. */
    scenario("users>lb lb>api", "api.replicas=2 api.capacity_rps=84");
    assert_figure("api.wait_ms", 0, 0);
    scenario_change("lb.algorithm=random");
    assert_effect("lb.algorithm", "api.wait_ms", 2.5, 2);

    scenario("users>lb lb>cache lb>cache2 cache>db cache2>db",
             "workload.keys=20 lb.algorithm=consistent_hash");
    assert_effect("lb.algorithm", "db.arrivals", 20, 0);
}

TEST(health_checks_take_time_to_see_a_crash) {
    /* The first check comes within an interval, and half the calls fail until the last. */
    scenario("users>lb lb>api", "api.replicas=2 lb.health_interval_ms=100");
    scenario_faults(first_replica_crashes);
    assert_effect("lb.health_interval_ms", "failed", 50 * 0.15, 3.5);
    scenario_change("lb.unhealthy_after=11");
    assert_effect("lb.unhealthy_after", "failed", 50 * 1.05, 3.5);

    /* The second replica has every call from 3.05 s until 9.05 s, and half of the rest. */
    scenario_change("lb.healthy_after=21");
    assert_effect("lb.healthy_after", "api.peak_utilization", (600 + 200) / 10000.0, 0.0005);
}

TEST(an_outlier_is_ejected_and_let_back) {
    scenario("users>lb lb>api", "api.replicas=2 lb.eject_after=3");
    scenario_faults("{'kind': 'errors', 'target': 'api', 'replicas': 1, 'share': 1}");
    assert_effect("lb.eject_after", "failed", 2 * 3, 0);
    scenario_change("lb.eject_ms=2000");
    assert_effect("lb.eject_ms", "failed", 5 * 3, 0);

    /* Never more than half. */
    scenario_faults("{'kind': 'errors', 'target': 'api', 'share': 1}");
    assert_figure("api.arrivals", 1000, 0);
}

TEST(a_token_bucket_starts_full) {
    scenario("users>limiter limiter>api", "limiter.limit_rps=20");
    assert_effect("limiter.limit_rps", "succeeded", 20 + 200, 1);
    scenario_change("limiter.burst=300");
    assert_effect("limiter.burst", "succeeded", 300 + 200, 1);

    scenario_change("limiter.burst=default limiter.per=class");
    scenario_workload("'classes': [{'name': 'a'}, {'name': 'b'}]");
    assert_effect("limiter.per", "succeeded", 2 * 220, 3);
    scenario_change("limiter.per=client");
    assert_effect("limiter.per", "succeeded", 1000, 0);
}

TEST(a_fixed_window_passes_double_across_its_boundary) {
    /* Traffic comes only in the last second of one window of 5 s and the first of the next. */
    scenario("users>limiter limiter>api",
             "limiter.limit_rps=10 limiter.algorithm=fixed_window limiter.window_ms=5s");
    scenario_workload("'pattern': 'piecewise', 'pieces': [{'at_s': 0, 'factor': 0}, {'at_s': 4}, "
                      "{'at_s': 6, 'factor': 0}]");
    assert_effect("limiter.algorithm", "succeeded", 50 + 50, 0);
    assert_effect("limiter.window_ms", "succeeded", 100, 0);
    scenario_change("limiter.algorithm=sliding_window");
    assert_effect("limiter.algorithm", "succeeded", 50 + 10, 1);
}

TEST(users_go_to_the_nearest_until_they_learn_that_it_is_dead) {
    scenario("users>api users>api2", "api2.region=eu");
    scenario_workload("'regions': [{'name': 'us', 'share': 3}, {'name': 'eu'}]");
    assert_effect("api2.region", "p99_ms", 1, 0);

    scenario_faults("{'kind': 'region_loss', 'target': 'us', 'at_s': 2}");
    scenario_change("users.failover_ms=3s");
    assert_effect("users.failover_ms", "failed", 0.75 * 300, 25);
}

TEST(every_setting_was_tried) {
    scenario_assert_covered(&traffic_kind.schema, "");
    scenario_assert_covered(&server_kind.schema, "");
    scenario_assert_covered(&balancer_kind.schema, "");
    scenario_assert_covered(&limiter_kind.schema, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_visit_is_work_and_then_latency),
        cmocka_unit_test(departures_of_one_instant_go_in_the_order_of_arrival),
        cmocka_unit_test(only_a_balancer_reaches_other_replicas),
        cmocka_unit_test(a_bounded_line_rejects_the_excess),
        cmocka_unit_test(under_overload_newest_first_keeps_half_fast),
        cmocka_unit_test(dropping_expired_work_frees_the_server_once_the_rush_is_over),
        cmocka_unit_test(a_server_waits_for_the_slowest_or_for_the_sum),
        cmocka_unit_test(an_idempotent_server_makes_retried_writes_harmless),
        cmocka_unit_test(autoscaling_follows_the_load_after_a_delay),
        cmocka_unit_test(balancing_algorithms_differ),
        cmocka_unit_test(health_checks_take_time_to_see_a_crash),
        cmocka_unit_test(an_outlier_is_ejected_and_let_back),
        cmocka_unit_test(a_token_bucket_starts_full),
        cmocka_unit_test(a_fixed_window_passes_double_across_its_boundary),
        cmocka_unit_test(users_go_to_the_nearest_until_they_learn_that_it_is_dead),
        cmocka_unit_test(every_setting_was_tried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
