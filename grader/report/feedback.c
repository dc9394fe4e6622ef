/* A sheet in words: the text format, and the parts of it that the platforms show. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "confine/confine.h"
#include "report/report.h"

enum { LONGEST_BRIEF = 500 };

/* The table says all that there is to say about it. */
static bool is_plainly_absent(const judge_result *result)
{
    return result->verdict == VERDICT_MISSING && result->guesses.count == 0 &&
           result->finding_count == 1 && result->findings->place_count == 0 &&
           result->findings->kind != KB_FINDING_TIE;
}

static void write_row(printer *out, const char *label, char *text)
{
    report_row(out, label, text);
    free(text);
}

static void write_missing_protections(printer *out, const grade_sheet *sheet)
{
    unsigned missing = confine_lacking(sheet_protections(sheet));
    kb_text names = {0};
    for (unsigned bit = 1; bit & CONFINE_ALL; bit <<= 1)
        if (missing & bit)
            kb_text_printf(&names, "%s%s", names.length ? ", " : "", confine_protection_name(bit));
    if (missing)
        write_row(out, "warning", kb_format("these protections were missing: %s", names.data));
    kb_text_free(&names);
}

static void write_submission(printer *out, const grade_sheet *sheet)
{
    kb_text unchecked = {0};
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->exercises[i].result.verdict == VERDICT_NOT_CHECKED)
            kb_text_printf(&unchecked, "%s%s", unchecked.length ? ", " : "",
                           sheet->exercises[i].result.exercise);
    if (unchecked.length)
        write_row(out, "staff",
                  kb_format("NOT CHECKED: %s. This is not a zero: the score is incomplete until "
                            "the course staff have looked at it.",
                            unchecked.data));
    kb_text_free(&unchecked);
    if (sheet->late_reason)
        report_row(out, "late", sheet->late_reason);
    for (size_t i = 0; i < sheet->note_count; i++)
        report_row(out, "note", sheet->notes[i]);
    if (sheet_count_verdict(sheet, VERDICT_NOT_CHECKED) < sheet->count)
        write_missing_protections(out, sheet);
}

static void write_score_line(printer *out, size_t name_width, const judge_result *result)
{
    bool is_blank = result->verdict == VERDICT_NOT_CHECKED;
    printer_write(out, STYLE_PLAIN, "%-*s %7s/%-5g ", (int)name_width, result->exercise,
                  is_blank ? "-" : kb_say("%g", result->score).text, result->max_score);
    printer_write(out, verdict_style(result->verdict), "%s", verdict_name(result->verdict));
    if (is_plainly_absent(result)) {
        printer_write(out, STYLE_PLAIN, ": ");
        printer_prose(out, STYLE_PLAIN, name_width + 1, result->findings->message);
    }
    printer_newline(out);
}

static void write_scores(printer *out, const grade_sheet *sheet)
{
    size_t width = strlen("total");
    for (size_t i = 0; i < sheet->count; i++)
        width = KB_MAX(width, strlen(sheet->exercises[i].result.exercise));
    for (size_t i = 0; i < sheet->count; i++)
        write_score_line(out, width, &sheet->exercises[i].result);
    if (sheet->late_deduction > 0) {
        printer_write(out, STYLE_PLAIN, "%-*s %7g", (int)width, "late", -sheet->late_deduction);
        printer_newline(out);
    }
    size_t unchecked = sheet_count_verdict(sheet, VERDICT_NOT_CHECKED);
    printer_write(out, STYLE_BOLD, "%-*s %7s/%g%s", (int)width, "total",
                  unchecked == sheet->count ? "-" : kb_say("%g", sheet_score(sheet)).text,
                  sheet_max_score(sheet), unchecked && unchecked < sheet->count ? " so far" : "");
    printer_newline(out);
    if (sheet->is_rehearsal)
        return;
    printer_newline(out);
    write_submission(out, sheet);
    report_row(out, "seed",
               sheet->seed_is_spent ? kb_say("--seed %llu grades it again on the same inputs",
                                             (unsigned long long)sheet->seed)
                                          .text
                                    : "not shown, since it may be used again");
}

void report_sheet_text(printer *out, const grade_sheet *sheet)
{
    for (size_t i = 0; i < sheet->count; i++) {
        if (is_plainly_absent(&sheet->exercises[i].result))
            continue;
        report_graded(out, &sheet->exercises[i], false);
        printer_newline(out);
    }
    write_scores(out, sheet);
}

static kb_status write_text(FILE *file, const grade_sheet *sheet)
{
    printer out = printer_for(file);
    report_sheet_text(&out, sheet);
    return KB_OK;
}

const sheet_format text_format = {"text", write_text};

/* Between two characters. */
static char *cut_to(char *text, size_t limit, const char *mark)
{
    if (strlen(text) <= limit)
        return text;
    size_t kept = limit > strlen(mark) ? limit - strlen(mark) : 0;
    while (kept > 0 && (text[kept] & 0xC0) == 0x80)
        kept--;
    char *shorter = kb_format("%.*s%s", (int)kept, text, mark);
    free(text);
    return shorter;
}

static char *finish_within(memory_printer *memory, size_t limit)
{
    return cut_to(memory_printer_end(memory), limit, "\n(the rest is cut)\n");
}

char *feedback_on_exercise(const graded_exercise *graded, size_t limit)
{
    memory_printer memory;
    report_graded(memory_printer_begin(&memory, false, 0), graded, false);
    return finish_within(&memory, limit);
}

char *feedback_on_scores(const grade_sheet *sheet, size_t limit)
{
    memory_printer memory;
    write_scores(memory_printer_begin(&memory, false, 0), sheet);
    return finish_within(&memory, limit);
}

char *feedback_on_submission(const grade_sheet *sheet, size_t limit)
{
    memory_printer memory;
    write_submission(memory_printer_begin(&memory, false, 0), sheet);
    return finish_within(&memory, limit);
}

char *feedback_in_brief(const graded_exercise *graded)
{
    const judge_result *result = &graded->result;
    const kb_finding *cause = result->finding_count ? result->findings : NULL;
    kb_text text = {0};
    kb_text_printf(&text, "%s", verdict_name(result->verdict));
    if (cause && strcmp(kb_finding_name(cause), text.data) != 0)
        kb_text_printf(&text, ": %s", kb_finding_name(cause));
    if (cause && cause->place_count && cause->places->line)
        kb_text_printf(&text, " at %s:%u", graded_path(graded, cause->places), cause->places->line);
    if (cause)
        kb_text_printf(&text, ": %.*s", (int)strcspn(cause->message, "\n"), cause->message);
    char *line = kb_safe_line(text.data, text.length);
    kb_text_free(&text);
    return cut_to(line, LONGEST_BRIEF, "...");
}
