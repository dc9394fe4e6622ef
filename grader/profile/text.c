/* The profile for a terminal. */
#include <string.h>

#include "base/base.h"
#include "profile/profile.h"
#include "profile/view.h"

enum { MIN_CELL = 5, LABEL = 12, BOUND_LABEL = 22, BAR = 30 };

static int cell_width(int column)
{
    return (int)KB_MAX(strlen(view_columns[column].title), MIN_CELL) + 1;
}

static void print_table(printer *out, const view_kernel *kernel)
{
    for (int column = 0; column < VIEW_COLUMNS; column++)
        if (kernel->has_column[column])
            printer_write(out, STYLE_BOLD, "%*s", cell_width(column), view_columns[column].title);
    printer_newline(out);
    for (const view_row *row = kernel->rows; row < kernel->rows + kernel->row_count; row++) {
        for (int column = 0; column < VIEW_COLUMNS; column++)
            if (kernel->has_column[column])
                printer_write(out, row->cells[column].is_costly ? STYLE_BAD : STYLE_PLAIN, "%*s",
                              cell_width(column), row->cells[column].text);
        printer_write(out, STYLE_GUIDE, "%6.0u |", row->line);
        if (row->source[0])
            printer_write(out, STYLE_PLAIN, " %s", row->source);
        printer_newline(out);
    }
}

static void print_fact(printer *out, const char *label, text_style style, const char *text)
{
    printer_write(out, STYLE_BOLD, "%s", label);
    printer_move_to(out, LABEL);
    printer_prose(out, style, LABEL, text);
    printer_newline(out);
}

static void print_bounds(printer *out, const kb_launch_cost *cost)
{
    printer_write(out, STYLE_BOLD, "Each alone");
    for (int bound = 0; bound < KB_BOUNDS; bound++) {
        double microseconds = cost->bound_microseconds[bound];
        int length = (int)(BAR * microseconds / cost->microseconds + 0.5);
        if (length == 0)
            continue;
        printer_move_to(out, LABEL);
        printer_write(out, STYLE_PLAIN, "%-*s%8s ", BOUND_LABEL, view_bound_title(cost, bound).text,
                      time_text(microseconds).text);
        printer_write(out, bound == (int)cost->bottleneck ? STYLE_WARN : STYLE_DIM, "%.*s", length,
                      "##############################");
        printer_newline(out);
    }
}

static void print_legend(printer *out, const profile_view *view)
{
    for (int column = 0; column < VIEW_COLUMNS; column++) {
        bool is_shown = false;
        for (size_t k = 0; k < view->kernel_count; k++)
            is_shown |= view->kernels[k].has_column[column];
        if (!is_shown)
            continue;
        printer_write(out, STYLE_DIM, "%-*s", LABEL, view_columns[column].title);
        printer_prose(out, STYLE_DIM, LABEL, view_column_meaning(view->kernels->cost, column).text);
        printer_newline(out);
    }
}

void profile_print_view(printer *out, const profile_view *view)
{
    printer_prose(out, STYLE_BOLD, 0, view->title);
    printer_write(out, STYLE_BOLD, ": ");
    printer_prose(out, STYLE_PLAIN, 0, view->kernel_count ? view->time : "no kernel was launched.");
    printer_newline(out);
    for (size_t k = 0; k < view->kernel_count; k++) {
        const view_kernel *kernel = &view->kernels[k];
        printer_newline(out);
        printer_write(out, STYLE_BOLD, "%s", kernel->cost->kernel);
        printer_write(out, STYLE_PLAIN, ", %s", kernel->launch);
        printer_newline(out);
        print_table(out, kernel);
        printer_newline(out);
        print_fact(out, "Occupancy", STYLE_PLAIN, kernel->occupancy);
        print_fact(out, "Traffic", STYLE_PLAIN, kernel->traffic);
        print_bounds(out, kernel->cost);
        print_fact(out, "Bottleneck", STYLE_WARN, kernel->bottleneck);
    }
    if (view->kernel_count > 0)
        printer_newline(out);
    print_legend(out, view);
}

void profile_print(printer *out, const judge_result *result, const judge_costs *costs)
{
    profile_view view = view_create(result, costs);
    profile_print_view(out, &view);
    view_free(&view);
}
