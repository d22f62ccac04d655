#include "tui/draw/table.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "tui/draw/page.h"

enum {
    COLUMN_GAP = 2
};

void table_column(TextTable *table, const char *title, Align align) {
    assert(table->cell_count == 0);
    table->columns = memory_extend(table->columns, table->column_count, sizeof *table->columns);
    table->columns[table->column_count++] = (TableColumn){memory_copy_string(title), align};
}

void table_cell(TextTable *table, Style style, const char *text) {
    assert(table->column_count > 0);
    table->cells = memory_extend(table->cells, table->cell_count, sizeof *table->cells);
    table->cells[table->cell_count++] = (TableCell){memory_copy_string(text), style};
}

void table_cellf(TextTable *table, Style style, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);

    table_cell(table, style, text_string(&text));
    text_free(&text);
}

void table_free(TextTable *table) {
    for (size_t i = 0; i < table->column_count; i++) {
        free(table->columns[i].title);
    }
    for (size_t i = 0; i < table->cell_count; i++) {
        free(table->cells[i].text);
    }
    free(table->columns);
    free(table->cells);
    *table = (TextTable){0};
}

static int heading_rows(const TextTable *table) {
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].title[0] != '\0') {
            return 1;
        }
    }
    return 0;
}

int table_height(const TextTable *table) {
    size_t columns = table->column_count;
    return columns == 0 ? 0
                        : heading_rows(table) + (int)((table->cell_count + columns - 1) / columns);
}

/* Rows count from the heading, if there is one. */
static TableCell cell_at(const TextTable *table, int row, size_t column) {
    static char nothing[] = "";
    row -= heading_rows(table);
    if (row < 0) {
        return (TableCell){table->columns[column].title, STYLE_HEADING};
    }
    size_t index = (size_t)row * table->column_count + column;
    return index < table->cell_count ? table->cells[index] : (TableCell){nothing, STYLE_PLAIN};
}

static int column_width(const TextTable *table, size_t column, Charset charset) {
    int width = 0;
    for (int row = table_height(table) - 1; row >= 0; row--) {
        width = int_max(width, glyph_width(charset, cell_at(table, row, column).text));
    }
    return width;
}

int table_width(const TextTable *table, Charset charset) {
    int width = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        width += column_width(table, i, charset) + (i > 0 ? COLUMN_GAP : 0);
    }
    return width;
}

static int longest_word(const TextTable *table, size_t column, Charset charset) {
    int longest = 0;
    for (int row = table_height(table) - 1; row >= 0; row--) {
        CellReader reader = {.text = cell_at(table, row, column).text, .charset = charset};
        int width = 0;
        for (Cell cell; grid_read_cell(&reader, &cell);) {
            width = cell.text[0] == ' ' ? 0 : width + cell.width;
            longest = int_max(longest, width);
        }
    }
    return longest;
}

/* Takes from the widest of those that are above their least. Returns the excess that is left. */
static int narrow(int *widths, const int *least, size_t count, int excess) {
    for (; excess > 0; excess--) {
        int *widest = NULL;
        for (size_t i = 0; i < count; i++) {
            if (widths[i] > int_max(least[i], 1) && (widest == NULL || widths[i] > *widest)) {
                widest = &widths[i];
            }
        }
        if (widest == NULL) {
            break;
        }
        --*widest;
    }
    return excess;
}

/* If the cells wrap, a word is split only when nothing else will do. The caller frees the result.
 */
static int *fit_columns(const TextTable *table, Charset charset, int room, bool wraps) {
    size_t count = table->column_count;
    int *widths = memory_alloc(count, sizeof *widths);
    int *least = memory_alloc(count, sizeof *least);
    int excess = -COLUMN_GAP - room;
    for (size_t i = 0; i < count; i++) {
        widths[i] = int_min(column_width(table, i, charset), room);
        excess += widths[i] + COLUMN_GAP;
    }

    for (size_t i = 0; wraps && excess > 0 && i < count; i++) {
        least[i] = longest_word(table, i, charset);
    }
    excess = narrow(widths, least, count, excess);
    memset(least, 0, count * sizeof *least);
    narrow(widths, least, count, excess);
    free(least);
    return widths;
}

void table_draw(Area area, const TextTable *table) {
    int *widths = fit_columns(table, area.grid->charset, area.width, false);
    int rows = int_min(table_height(table), area.height);
    for (size_t i = 0; i < table->column_count; i++) {
        Area column = area_take_left(&area, widths[i]);
        area_take_left(&area, COLUMN_GAP);
        for (int row = 0; row < rows; row++) {
            TableCell cell = cell_at(table, row, i);
            area_label(area_row(column, row), table->columns[i].align, cell.style, cell.text);
        }
    }
    free(widths);
}

static void add_row_to_page(Grid *page, const TextTable *table, int row, const int *widths) {
    int top = page_rows(page, 1).origin.y;
    int x = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        TableCell cell = cell_at(table, row, i);
        if (glyph_width(page->charset, cell.text) <= widths[i]) {
            area_label(area_part(area_of(page), rect_at(x, top, widths[i], 1)),
                       table->columns[i].align, cell.style, cell.text);
        } else {
            Grid wrapped = grid_make(widths[i], 0, page->charset);
            page_text(&wrapped, cell.style, cell.text);
            grid_add_rows(page, top + wrapped.height - page->height);
            area_copy(area_part(area_of(page), rect_at(x, top, widths[i], wrapped.height)),
                      &wrapped, 0);
            grid_free(&wrapped);
        }
        x += widths[i] + COLUMN_GAP;
    }
}

void table_add_to_page(Grid *page, const TextTable *table) {
    int *widths = fit_columns(table, page->charset, page->width, true);
    for (int row = 0; row < table_height(table); row++) {
        add_row_to_page(page, table, row, widths);
    }
    free(widths);
}
