/* The profile as one page, with no script and nothing to fetch. */
#include "profile/figures.h"
#include "profile/profile.h"
#include "profile/view.h"
#include "report/report.h"

static const char STYLE[] =
    "h1 { font-size: 1.5rem; margin-bottom: 0; } h2 { font-size: 1.25rem; } h3 { font-size: 1rem; "
    "}\n"
    "figcaption, dl, .note { color: var(--dim); font-size: .875rem; }\n"
    ".bottleneck { background: var(--panel); border-left: 4px solid var(--red); padding: .75rem; "
    "}\n"
    ".finding { border-left: 4px solid var(--red); padding-left: .75rem; overflow-x: auto; }\n"
    ".finding.warning { border-color: var(--waste); }\n"
    ".scroll { overflow-x: auto; } table { border-collapse: collapse; font-size: .875rem; }\n"
    "th, td { padding: 0 .5rem; text-align: right; white-space: nowrap;\n"
    "  font-variant-numeric: tabular-nums; } thead th { border-bottom: 1px solid var(--rule); }\n"
    "td.line { color: var(--dim); border-left: 1px solid var(--rule); }\n"
    "td.code { text-align: left; white-space: pre; font-family: ui-monospace, monospace; }\n"
    "tbody tr:hover { background: var(--panel); }\n"
    ".costly { color: var(--red); font-weight: bold; }\n"
    "dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; } dd { margin: 0; }\n"
    ".pair { display: flex; flex-wrap: wrap; gap: 0 3rem; } .pair > * { flex: 1 1 20rem; "
    "min-width: 0; }\n"
    ".bounds { width: 100%; } .bounds th { text-align: left; font-weight: normal; padding-left: 0; "
    "}\n"
    ".bounds td:last-child { width: 100%; } .bar { height: .8rem; background: var(--blue); }\n"
    ".costly .bar { background: var(--red); }\n"
    "figure { margin: 0 0 1.25rem; } svg { max-width: 100%; height: auto; display: block; }\n"
    "svg text { fill: var(--dim); font-size: 11px; } svg .small { font-size: 9px; }\n"
    ".middle { text-anchor: middle; } .end { text-anchor: end; }\n"
    "svg .strong { fill: var(--text); font-size: 13px; }\n"
    "svg .lane { fill: var(--background); font-size: 8px; text-anchor: middle; }\n"
    ".grid { stroke: var(--rule); } .roof { stroke: var(--blue); stroke-width: 2.5; fill: none; }\n"
    ".gap { stroke: var(--red); stroke-dasharray: 3 3; } .point, .conflict { fill: var(--red); }\n"
    ".idle { fill: var(--panel); } .moved { fill: var(--waste); } .used { fill: var(--blue); }\n"
    "</style>\n";

static void write_table(kb_text *out, const view_kernel *kernel)
{
    kb_text_printf(out, "<div class=\"scroll\"><table>\n<thead><tr>");
    for (int column = 0; column < VIEW_COLUMNS; column++)
        if (kernel->has_column[column])
            html_between(out, "<th>", view_columns[column].title, "</th>");
    kb_text_printf(out, "<th>line</th><th></th></tr></thead>\n<tbody>\n");
    for (const view_row *row = kernel->rows; row < kernel->rows + kernel->row_count; row++) {
        kb_text_printf(out, "<tr>");
        for (int column = 0; column < VIEW_COLUMNS; column++)
            if (kernel->has_column[column])
                html_between(out, row->cells[column].is_costly ? "<td class=\"costly\">" : "<td>",
                             row->cells[column].text, "</td>");
        kb_text_printf(out, "<td class=\"line\">%.0u</td>", row->line);
        html_between(out, "<td class=\"code\">", row->source, "</td></tr>\n");
    }
    kb_text_printf(out, "</tbody></table></div>\n<dl>");
    for (int column = 0; column < VIEW_COLUMNS; column++)
        if (kernel->has_column[column]) {
            html_between(out, "<dt>", view_columns[column].title, "</dt>");
            html_between(out, "<dd>", view_column_meaning(kernel->cost, column).text, "</dd>\n");
        }
    kb_text_printf(out, "</dl>\n");
}

static void write_bounds(kb_text *out, const kb_launch_cost *cost)
{
    kb_text_printf(out, "<h3>What each resource alone would take</h3>\n<table class=\"bounds\">\n");
    for (int bound = 0; bound < KB_BOUNDS; bound++)
        kb_text_printf(out,
                       "<tr%s><th>%s</th><td>%s</td>"
                       "<td><div class=\"bar\" style=\"width: %.1f%%\"></div></td></tr>\n",
                       bound == (int)cost->bottleneck ? " class=\"costly\"" : "",
                       view_bound_title(cost, bound).text,
                       time_text(cost->bound_microseconds[bound]).text,
                       100 * cost->bound_microseconds[bound] / cost->microseconds);
    kb_text_printf(out, "</table>\n");
}

static void write_picture(kb_text *out, const kb_launch_cost *cost, const judge_costs *costs,
                          const kb_access_picture *picture)
{
    kb_text_printf(out, "<figure><figcaption><b>Line %u</b>", picture->line);
    if (!view_is_kernel_file(costs, cost->files[picture->file]))
        html_between(out, " of ", cost->files[picture->file], "");
    kb_text_printf(out, " %s ",
                   picture->is_atomic  ? "updates"
                   : picture->is_write ? "writes"
                                       : "reads");
    html_between(out, "<code>", picture->name, "</code>");
    if (picture->is_local)
        kb_text_printf(out, " in %s memory, in %u pass%s.", view_words(cost)->shared, picture->cost,
                       picture->cost == 1 ? "" : "es");
    else
        kb_text_printf(out, " in global memory, moving %u sector%s.", picture->cost,
                       picture->cost == 1 ? "" : "s");
    kb_text_printf(out, "</figcaption>\n");
    figure_access(out, picture);
    kb_text_printf(out, "</figure>\n");
}

static void write_kernel(kb_text *out, const view_kernel *kernel, const judge_costs *costs)
{
    const kb_launch_cost *cost = kernel->cost;
    html_between(out, "<h2><code>", cost->kernel, "</code>");
    html_between(out, ", ", kernel->launch, "</h2>\n");
    html_between(out, "<p class=\"bottleneck\">", kernel->bottleneck, "</p>\n");
    write_table(out, kernel);
    kb_text_printf(out, "<div class=\"pair\"><section>\n");
    write_bounds(out, cost);
    html_between(out, "<h3>Occupancy</h3>\n<p>", kernel->occupancy, "</p>\n");
    html_between(out, "<h3>Traffic</h3>\n<p>", kernel->traffic, "</p>\n");
    kb_text_printf(out, "</section><section><h3>Roofline</h3>\n");
    figure_roofline(out, cost);
    kb_text_printf(out, "</section></div>\n");
    if (cost->picture_count > 0)
        kb_text_printf(
            out, "<h3>What one warp touches</h3>\n<p class=\"note\">Each picture is the "
                 "costliest request seen on its line. A cell is a 4-byte word, marked with the "
                 "lane that wants it (+ if others do too). Global memory moves whole sectors, "
                 "so orange is waste. A bank gives one word in each pass, so red is a "
                 "conflict.</p>\n");
    for (unsigned i = 0; i < cost->picture_count; i++)
        write_picture(out, cost, costs, &cost->pictures[i]);
}

void profile_html(kb_text *out, const judge_result *result, const judge_costs *costs)
{
    profile_view view = view_create(result, costs);
    kb_text_printf(out, "%s%s", HTML_HEAD, STYLE);
    html_between(out, "<title>Profile of ", view.title, "</title>\n");
    html_between(out, "<h1>", view.title, "</h1>\n");
    html_between(out, "<p>", view.kernel_count ? view.time : "No kernel was launched.", "</p>\n");
    for (size_t k = 0; k < view.kernel_count; k++)
        write_kernel(out, &view.kernels[k], costs);
    kb_text_printf(out, "</html>\n");
    view_free(&view);
}

static void write_finding(kb_text *out, const kb_finding *finding)
{
    const kb_finding_place *places = finding->places;
    kb_text_printf(out, "<section class=\"finding%s\"><p><b>",
                   finding->is_warning ? " warning" : "");
    if (finding->place_count > 0)
        html_between(out, "", places[0].file, kb_say(":%u: ", places[0].line).text);
    html_between(out, finding->is_warning ? "warning: " : "", kb_finding_name(finding), "</b>: ");
    html_between(out, "", finding->message, "</p>\n");
    for (const kb_finding_place *place = places; place < places + finding->place_count; place++) {
        if (place->source)
            html_between(out, kb_say("<pre>%5u | ", place->line).text, place->source, "</pre>\n");
        if (place->label && finding->place_count > 1)
            html_between(out, "<p class=\"note\">", place->label, "</p>\n");
    }
    if (finding->advice)
        html_between(out, "<p>", finding->advice, "</p>\n");
    kb_text_printf(out, "</section>\n");
}

void profile_record_html(kb_text *out, const char *title, const kb_record *record,
                         const kb_finding *findings)
{
    profile_view view = view_of_record(record);
    kb_text_printf(out, "%s%s", HTML_HEAD, STYLE);
    html_between(out, "<title>Run of ", title, "</title>\n");
    html_between(out, "<h1>", title, "</h1>\n");
    if (record->finding_count == 0)
        kb_text_printf(out, "<p>No findings.</p>\n");
    for (size_t i = 0; i < record->finding_count; i++)
        write_finding(out, &findings[i]);
    html_between(out, "<p>", view.kernel_count ? view.time : "No launch was timed.", "</p>\n");
    for (size_t k = 0; k < view.kernel_count; k++) {
        judge_costs source = view_source_of(record, view.kernels[k].cost);
        write_kernel(out, &view.kernels[k], &source);
        judge_costs_free(&source);
    }
    kb_text_printf(out, "</html>\n");
    view_free(&view);
}
