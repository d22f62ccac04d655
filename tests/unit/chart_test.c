#include <math.h>

#include "base/memory.h"
#include "tests/support/grids.h"
#include "tui/draw/chart.h"

TEST(a_bar_is_drawn_in_eighths) {
    static const double shares[] = {0, 0.001, 0.625, 3, NAN};
    Grid grid = grid_make(4, COUNT_OF(shares), CHARSET_UTF8);
    for (int i = 0; i < grid.height; i++) {
        chart_bar(area_row(area_of(&grid), i), STYLE_PLAIN, shares[i]);
    }
    assert_drawn(&grid, "\n▏\n██▌\n████\n\n");
}

TEST(a_series_shows_its_target_and_faults) {
    Grid grid = grid_make(11, 6, CHARSET_UTF8);
    chart_series(area_of(&grid), &(ChartSeries){
                                     .values = (double[]){1, 2, 8, NAN},
                                     .count = 4,
                                     .target = {.shown = true, .value = 5},
                                     .windows = &(ChartWindow){2, 3, "x"},
                                     .window_count = 1,
                                 });
    assert_int_equal(grid_cell(&grid, 5, 4)->style, STYLE_CHART);
    assert_int_equal(grid_cell(&grid, 7, 4)->style, STYLE_BAD);
    assert_drawn(&grid, "       ▾▾ x\n"
                        "8 ┤    ██\n"
                        "5 ┼┄┄┄┄██┄┄\n"
                        "  │    ██\n"
                        "0 ┤▄▄████\n"
                        "   0 s  4 s\n");
}

TEST(the_name_of_a_fault_covers_no_other) {
    Grid grid = grid_make(13, 3, CHARSET_UTF8);
    chart_series(area_of(&grid),
                 &(ChartSeries){
                     .values = (double[]){8, 8, 8, 8, 8, 8, 8, 8},
                     .count = 8,
                     .step_s = 1.25,
                     .windows = (ChartWindow[]){{3, 3, "ab"}, {5, 5, "cde"}, {6, 6, "fg"}},
                     .window_count = 3,
                 });
    assert_drawn(&grid, "   ab ▾ ▾▾ fg\n"
                        "8 ┤██████████\n"
                        "   0 s   10 s\n");
}

TEST(a_narrow_series_keeps_the_worst_value) {
    ChartSeries series = {.values = (double[]){8, 4, 4, 4, 4, 4}, .count = 6};
    Grid grid = grid_make(6, 2, CHARSET_UTF8);
    chart_series(area_of(&grid), &series);
    assert_drawn(&grid, "8 ┤█▄▄\n   6 s\n");

    series.target.at_least = true;
    grid = grid_make(6, 2, CHARSET_UTF8);
    chart_series(area_of(&grid), &series);
    assert_drawn(&grid, "8 ┤▄▄▄\n   6 s\n");
}

TEST(a_histogram_shows_shares) {
    Grid grid = grid_make(12, 3, CHARSET_UTF8);
    chart_histogram(area_of(&grid), &(ChartHistogram){
                                        .values = (double[]){0, 3, 8},
                                        .weights = (double[]){2, 1, 1},
                                        .count = 3,
                                    });
    assert_drawn(&grid, "50% ┤█\n 0% ┤██ █\n     0  8\n");
}

TEST(a_plot_marks_points) {
    ChartPoint points[] = {{.x = 0, .y = 0}, {.x = 4, .y = 3, .label = "you"}, {.x = 8, .y = 8}};
    Grid grid = grid_make(15, 5, CHARSET_UTF8);
    chart_plot(area_of(&grid),
               &(ChartPlot){.points = points, .count = 3, .target = {.shown = true, .value = 5}});
    assert_drawn(&grid, "8 ┤           ✗\n"
                        "5 ┼┄┄┄┄┄┄┄┄┄┄┄┄\n"
                        "  │      ◆ you\n"
                        "0 ┤●\n"
                        "   0    4     8\n");
}

TEST(a_waterfall_shades_waiting) {
    ChartSpan spans[] = {
        {.label = "api", .end_ms = 10},
        {.label = "db", .depth = 1, .start_ms = 2, .end_ms = 8, .waiting_ms = 4},
    };
    Grid grid = grid_make(24, 3, CHARSET_UTF8);
    chart_waterfall(area_of(&grid), spans, COUNT_OF(spans));
    assert_drawn(&grid, "api  10 ms  ██████████\n db   6 ms    ░░░░██\n                 10 ms\n");
}

TEST(odd_values_and_tiny_areas_stay_inside) {
    static const double values[] = {NAN, 0, -1, INFINITY, 1e308, 1e-300};
    for (int size = 0; size < 200; size++) {
        size_t count = (size_t)size % (COUNT_OF(values) + 1);
        double last = values[(size_t)size % COUNT_OF(values)];
        ChartTarget target = {.shown = size % 2, .value = last};
        Grid grid = grid_make(24, 12, CHARSET_ASCII);
        Area area = area_part(area_of(&grid), rect_at(1, 1, size % 20, size / 20));

        chart_series(area, &(ChartSeries){.values = values, .count = count, .target = target});
        chart_histogram(area,
                        &(ChartHistogram){.values = values, .count = count, .logarithmic = true});
        chart_plot(area, &(ChartPlot){.points = &(ChartPoint){last, last, "a", 0}, .count = 1});
        chart_waterfall(area, &(ChartSpan){.label = "a", .end_ms = last}, 1);

        area_fill(area, STYLE_PLAIN, " ");
        assert_drawn(&grid, "\n\n\n\n\n\n\n\n\n\n\n\n");
    }
}

TEST(a_histogram_names_its_target) {
    Grid grid = grid_make(18, 3, CHARSET_UTF8);
    ChartHistogram histogram = {
        .values = (double[]){0, 10}, .count = 2, .target = {.shown = true, .value = 3}};
    chart_histogram(area_of(&grid), &histogram);
    assert_drawn(&grid, "50% ┤█  ┆ 3   █\n 0% ┤█  ┆     █\n     0   5   10\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bar_is_drawn_in_eighths),
        cmocka_unit_test(a_series_shows_its_target_and_faults),
        cmocka_unit_test(the_name_of_a_fault_covers_no_other),
        cmocka_unit_test(a_narrow_series_keeps_the_worst_value),
        cmocka_unit_test(a_histogram_shows_shares),
        cmocka_unit_test(a_plot_marks_points),
        cmocka_unit_test(a_waterfall_shades_waiting),
        cmocka_unit_test(odd_values_and_tiny_areas_stay_inside),
        cmocka_unit_test(a_histogram_names_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
