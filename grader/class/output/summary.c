/* What the terminal shows when a class has been graded. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/output/output.h"

enum { LISTED = 5, LISTED_NOT_CHECKED = 50, LONGEST_LINE = 240 };

static void print_notice(printer *out, const notice *n)
{
    char *line = kb_format("%s%s%s", n->who ? n->who : "", n->who ? ": " : "", n->text);
    size_t length = KB_MIN(strcspn(line, "\n"), LONGEST_LINE);
    while ((line[length] & 0xc0) == 0x80)
        length--;
    char *shown = kb_format("%.*s%s", (int)length, line, line[length] ? " ..." : "");
    /* With a mark in front, no name can start a line that a workflow takes for a command. */
    printer_write(out, STYLE_DIM, "  - ");
    printer_prose(out, STYLE_PLAIN, 4, shown);
    printer_newline(out);
    free(shown);
    free(line);
}

static void print_topic(const notices *notes, notice_topic topic, printer *out)
{
    size_t count = notes->by_topic[topic], shown = 0;
    size_t most = topic == NOTICE_NOT_CHECKED ? LISTED_NOT_CHECKED : LISTED;
    printer_newline(out);
    printer_write(out, topic < NOTICE_FOR_THE_RECORD ? STYLE_WARN : STYLE_BOLD, "%s (%zu)",
                  notice_title(topic), count);
    printer_newline(out);
    for (const notice *n = notes->items; n < notes->items + notes->count && shown < most; n++) {
        if (n->topic == topic) {
            print_notice(out, n);
            shown++;
        }
    }
    if (count > shown) {
        printer_write(out, STYLE_DIM, "  and %zu more, in the overview", count - shown);
        printer_newline(out);
    }
}

static void print_file(printer *out, const char *name, const char *purpose)
{
    printer_write(out, STYLE_PLAIN, "  %-16s ", name);
    printer_prose(out, STYLE_DIM, out->column, purpose);
    printer_newline(out);
}

static void print_files(platform source, const char *folder, bool has_gradebook, printer *out)
{
    printer_newline(out);
    printer_write(out, STYLE_BOLD, "In %s", folder);
    printer_newline(out);
    print_file(out, "overview.html", "open this first");
    print_file(out, "grades.csv", "every score");
    if (has_gradebook)
        print_file(out, "gradebook.csv", "your gradebook, filled in, to import");
    print_file(out, "feedback.zip",
               source == PLATFORM_CANVAS ? "for Canvas's \"Re-Upload Submissions\""
               : source == PLATFORM_MOODLE
                   ? "for Moodle's \"Upload multiple feedback files in a zip\""
                   : "a folder for each student; feedback/ has the same");
    print_file(out, "sources/", "for MOSS or JPlag");
    print_file(out, ADJUSTMENTS_FILE, "add marks, extensions and pairs, then run again");
}

void summary_print(const class_grades *grades, const notices *notes, check_counts checks,
                   const char *folder, bool has_gradebook, printer *out)
{
    spread totals = grades->totals;
    kb_text text = {0};
    kb_text_printf(&text, "%zu student%s, from %s; %zu check%s run, %zu kept from before.",
                   grades->count, grades->count == 1 ? "" : "s",
                   platform_name(grades->roster->platform), checks.run, checks.run == 1 ? "" : "s",
                   checks.kept);
    kb_text_printf(&text, "\nGraded on");
    for (size_t e = 0; e < marks_width(grades->marks); e++)
        kb_text_printf(&text, "%s %s", e ? "," : "", marks_name(grades->marks, e));
    if (totals.count > 0)
        kb_text_printf(&text, ".\nOut of %s: median %s, lowest %s, highest %s",
                       points_text(grades->marks->max_total).text, points_text(totals.median).text,
                       points_text(totals.lowest).text, points_text(totals.highest).text);
    if (totals.count < grades->count)
        kb_text_printf(&text, "; %zu left blank", grades->count - totals.count);
    kb_text_printf(&text, ".");
    for (const student_grade *g = grades->students; g < grades->students + grades->count; g++)
        if (grades->people->chosen != NO_INDEX && g->person->submission == grades->people->chosen)
            kb_text_printf(&text, "\nRegraded %s: %s.", g->person->who.name,
                           isnan(g->total.points) ? "blank" : points_text(g->total.points).text);
    printer_prose(out, STYLE_PLAIN, 0, text.data);
    printer_newline(out);
    kb_text_free(&text);
    for (notice_topic topic = 0; topic < NOTICE_TOPICS; topic++)
        if (notes->by_topic[topic])
            print_topic(notes, topic, out);
    print_files(grades->roster->platform, folder, has_gradebook, out);
}
