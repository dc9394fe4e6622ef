/* The class on one page, for staff, with no script and nothing to fetch. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "class/output/output.h"
#include "report/report.h"

enum { LONGEST_OPEN_LIST = 12 };

static const char STYLE[] =
    "h1 { font-size: 1.5rem; margin-bottom: 0; } h2 { font-size: 1.25rem; margin-top: 2rem; }\n"
    "h3 { font-size: 1.1rem; margin: 1.5rem 0 .4rem; } h4 { margin: .25rem 0; font-size: .9rem; }\n"
    "a { color: var(--blue); } figure { margin: 0; } p { margin: .3rem 0; }\n"
    ".note, figcaption { color: var(--dim); font-size: .85rem; }\n"
    ".tiles { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1rem 0; }\n"
    ".tiles div { background: var(--panel); padding: .5rem 1rem; flex: 1 1 6rem; }\n"
    ".tiles b { display: block; font-size: 1.5rem; } .alarm b { color: var(--red); }\n"
    "summary { cursor: pointer; } summary b { margin-right: .5rem; }\n"
    ".topic { border-left: 4px solid var(--red); padding: .1rem .75rem; margin: .75rem 0; }\n"
    ".topic.quiet { border-color: var(--rule); } .topic ul { margin: .3rem 0; padding-left: 1rem; "
    "}\n"
    ".topic li { font-size: .9rem; white-space: pre-line; }\n"
    "table { border-collapse: collapse; width: 100%; font-size: .875rem; }\n"
    "th, td { padding: .2rem .5rem; text-align: left; vertical-align: top;\n"
    "  border-bottom: 1px solid var(--rule); } tbody tr:hover { background: var(--panel); }\n"
    ".number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }\n"
    ".pair .number { width: 1%; } .ranking .number:first-child { min-width: 1.6rem; }\n"
    ".scroll { overflow-x: auto; } .scroll td, .scroll th { overflow-wrap: normal; }\n"
    "td small { color: var(--dim); } td.blank { background: var(--waste); }\n"
    ".pair { display: flex; flex-wrap: wrap; gap: .5rem 2.5rem; }\n"
    ".pair > * { flex: 1 1 20rem; min-width: 0; }\n"
    ".spread { display: flex; align-items: end; gap: 3px; text-align: center; font-size: .8rem; }\n"
    ".spread div { flex: 1; white-space: nowrap; min-width: 0; }\n"
    ".spread i { display: block; background: var(--blue); }\n"
    ".spread span { display: block; color: var(--dim); border-top: 1px solid var(--rule); }\n"
    ".verdicts { display: flex; gap: 2px; height: .8rem; } i.pass { background: var(--blue); }\n"
    "i.fault { background: var(--red); } i.missing { background: var(--rule); }\n"
    "i.blank { background: var(--waste); }\n"
    "</style>\n";

static void write_tile(kb_text *out, bool is_alarm, const char *figure, const char *label)
{
    kb_text_printf(out, "<div%s><b>%s</b>%s</div>\n", is_alarm ? " class=\"alarm\"" : "", figure,
                   label);
}

static void write_tiles(const class_grades *grades, size_t pressing, kb_text *out)
{
    spread totals = grades->totals;
    size_t blank = grades->count - totals.count;
    kb_text_printf(out, "<div class=\"tiles\">\n");
    write_tile(out, false, kb_say("%zu", grades->count).text, "students");
    if (totals.count > 0) {
        kb_phrase most = points_text(grades->marks->max_total);
        write_tile(out, false, points_text(totals.median).text,
                   kb_say("median of %s", most.text).text);
        write_tile(out, false, points_text(totals.mean).text, "mean");
    }
    write_tile(out, blank > 0, kb_say("%zu", blank).text, "left blank");
    write_tile(out, pressing > 0, kb_say("%zu", pressing).text, "to look at");
    kb_text_printf(out, "</div>\n");
}

static void write_topics(const notices *notes, notice_topic from, notice_topic to, kb_text *out)
{
    for (notice_topic topic = from; topic < to; topic++) {
        size_t count = notes->by_topic[topic];
        if (count == 0)
            continue;
        bool is_quiet = topic >= NOTICE_FOR_THE_RECORD;
        kb_text_printf(out, "<details class=\"topic%s\"%s><summary><b>%s</b>%zu</summary>\n",
                       is_quiet ? " quiet" : "", count <= LONGEST_OPEN_LIST ? " open" : "",
                       notice_title(topic), count);
        html_between(out, "<p class=\"note\">", notice_advice(topic), "</p><ul>\n");
        for (const notice *n = notes->items; n < notes->items + notes->count; n++) {
            if (n->topic != topic)
                continue;
            html_between(out, "<li><b>", n->who ? n->who : "", n->who ? "</b>: " : "</b>");
            html_between(out, "", n->text, "</li>\n");
        }
        kb_text_printf(out, "</ul></details>\n");
    }
}

static void write_score(kb_text *out, score s, const char *remark)
{
    kb_text_printf(out, "<td class=\"number%s\"><small>%s</small> %s</td>",
                   isnan(s.points) ? " blank" : "", remark,
                   isnan(s.points) ? "" : points_text(s.points).text);
}

static void write_person(const class_grades *grades, const student_grade *g, kb_text *out)
{
    html_between(out, "<tr><td><a href=\"feedback/", g->person->key, ".txt\">");
    html_between(out, "", g->person->who.name, "</a></td>");
    html_between(out, "<td>", g->person->who.id, "</td>");
    for (size_t e = 0; e < marks_width(grades->marks); e++) {
        score s = g->scores[e];
        const char *given = e < grades->marks->count ? "set" : "";
        write_score(out, s, s.override ? given : strcmp(s.outcome, "pass") ? s.outcome : "");
    }
    write_score(out, g->total,
                kb_say("%s%s%s",
                       g->total.override ? "set"
                       : g->lateness     ? "late"
                                         : "",
                       person_change(g->person, CHANGE_BONUS, NULL) ? " bonus" : "",
                       person_change(g->person, CHANGE_PENALTY, NULL) ? " penalty" : "")
                    .text);
    kb_text_printf(out, "</tr>\n");
}

static void write_people(const class_grades *grades, kb_text *out)
{
    kb_text_printf(out, "<h2>Students</h2>\n<p class=\"note\">To run a student's check again and "
                        "see its hidden cases, add <code>--replay ID</code> to your class "
                        "command.</p>\n<div class=\"scroll\"><table>\n"
                        "<thead><tr><th>student</th><th>id</th>");
    for (size_t e = 0; e < marks_width(grades->marks); e++)
        html_between(out, "<th class=\"number\">", marks_name(grades->marks, e), "</th>");
    kb_text_printf(out, "<th class=\"number\">total</th></tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < grades->count; i++)
        write_person(grades, &grades->students[i], out);
    kb_text_printf(out, "</tbody></table></div>\n");
}

void overview_write(const class_grades *grades, const notices *notes, draft *folder)
{
    kb_text page = {0}, *out = &page;
    const assignment *a = &grades->course->chosen;
    const char *title = a->name ? a->title : "Class overview";
    size_t pressing = notices_pressing(notes);
    kb_text_printf(out, "%s%s", HTML_HEAD, STYLE);
    html_between(out, "<title>", title, "</title>\n");
    html_between(out, "<h1>", title, "</h1>\n");
    kb_text_printf(out, "<p class=\"note\">%zu submission%s, from %s. For staff only.</p>\n",
                   grades->roster->count, grades->roster->count == 1 ? "" : "s",
                   platform_name(grades->roster->platform));
    write_tiles(grades, pressing, out);
    kb_text_printf(out, "<h2>Needs a look</h2>\n%s", pressing ? "" : "<p>Nothing.</p>\n");
    write_topics(notes, 0, NOTICE_FOR_THE_RECORD, out);
    kb_text_printf(out, "<h2>Score spread</h2>\n");
    chart_spread(grades, out);
    kb_text_printf(out, "<h2>Exercises</h2>\n");
    for (size_t e = 0; e < grades->marks->count; e++)
        chart_exercise(grades->roster, &grades->marks->columns[e], out);
    if (notes->count > pressing)
        kb_text_printf(out, "<h2>For the record</h2>\n");
    write_topics(notes, NOTICE_FOR_THE_RECORD, NOTICE_TOPICS, out);
    write_people(grades, out);
    kb_text_printf(out, "</html>\n");
    draft_write(folder, ".", "overview.html", &page);
    kb_text_free(&page);
}
