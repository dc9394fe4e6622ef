/* The report that a learner reads: the verdict, the findings, then the summary. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "report/report.h"

enum { MOST_WARNINGS = 5, MOST_OUTPUT_LINES = 20, LONGEST_OUTPUT_LINE = 400 };

static const char *const verdict_meanings[VERDICT_COUNT] = {
    [VERDICT_PASS] = "is right",
    [VERDICT_WRONG] = "is not right yet",
    [VERDICT_UNSAFE] = "may go wrong on a GPU",
    [VERDICT_COMPILE_ERROR] = "does not compile",
    [VERDICT_CRASH] = "crashed",
    [VERDICT_TIMEOUT] = "did not finish",
    [VERDICT_MISSING] = "has nothing to check",
    [VERDICT_NOT_CHECKED] = "could not be checked; this does not count against you",
};

const char *report_language(kb_language language)
{
    return language == KB_CUDA ? "CUDA" : "OpenCL";
}

static void start_row(printer *out, const char *label)
{
    printer_write(out, STYLE_BOLD, "%s", label);
    printer_move_to(out, REPORT_ROW_INDENT);
}

void report_row(printer *out, const char *label, const char *text)
{
    start_row(out, label);
    printer_prose(out, STYLE_PLAIN, REPORT_ROW_INDENT, text);
    printer_newline(out);
}

static void finish_row(printer *out, const char *label, kb_text *text)
{
    report_row(out, label, kb_text_string(text));
    kb_text_free(text);
}

text_style verdict_style(verdict value)
{
    return value == VERDICT_PASS          ? STYLE_GOOD
           : value == VERDICT_NOT_CHECKED ? STYLE_WARN
                                          : STYLE_BAD;
}

static bool is_scored(const judge_result *result)
{
    return !result->partial && result->verdict != VERDICT_NOT_CHECKED;
}

static bool lost_speed_marks(const judge_result *result)
{
    return result->speed.source != SPEED_NONE && result->speed_score < result->speed_max;
}

static void write_verdict(printer *out, const judge_result *result)
{
    kb_text text = {0};
    kb_text_printf(&text, "%s in %s %s", result->exercise,
                   result->host_only ? "C" : report_language(result->language),
                   result->host_only && result->verdict == VERDICT_UNSAFE
                       ? "misuses memory"
                       : verdict_meanings[result->verdict]);
    if (result->checked_size)
        kb_text_printf(&text, " up to %s", result->checked_size);
    else if (result->verdict == VERDICT_PASS && result->partial)
        kb_text_printf(&text, " in this one case");
    if (result->verdict == VERDICT_PASS && lost_speed_marks(result))
        kb_text_printf(&text, ", but could be faster");
    if (is_scored(result))
        kb_text_printf(&text, " (%.4g/%.4g points)", result->score, result->max_score);
    printer_write(out, verdict_style(result->verdict), "%s", verdict_name(result->verdict));
    printer_write(out, STYLE_BOLD, ": ");
    printer_prose(out, STYLE_BOLD, out->column, kb_text_string(&text));
    printer_newline(out);
    kb_text_free(&text);
}

static void write_findings(printer *out, const judge_result *result, const char *const *paths)
{
    text_style style = verdict_style(result->verdict) == STYLE_BAD ? STYLE_BAD : STYLE_WARN;
    for (size_t i = 0; i < result->finding_count; i++) {
        printer_newline(out);
        report_finding(out, &result->findings[i], style, paths);
    }
    for (size_t i = 0; i < KB_MIN(result->warning_count, MOST_WARNINGS); i++) {
        kb_finding warning = result->warnings[i];
        warning.is_warning = true;
        printer_newline(out);
        report_finding(out, &warning, STYLE_WARN, paths);
    }
    if (result->warning_count > MOST_WARNINGS) {
        printer_write(out, STYLE_DIM, "(%zu more warnings; --json has them all)",
                      result->warning_count - MOST_WARNINGS);
        printer_newline(out);
    }
}

/* A learner who asked for one case wants all of its output; otherwise it would bury the cause. */
static void write_output(printer *out, const judge_result *result)
{
    const char *line = result->output;
    if (!line || !line[0])
        return;
    printer_newline(out);
    for (size_t shown = 0; *line && (result->partial || shown < MOST_OUTPUT_LINES); shown++) {
        size_t size = strcspn(line, "\n");
        size_t kept = result->partial ? size : KB_MIN(size, LONGEST_OUTPUT_LINE);
        start_row(out, shown ? "" : "printf");
        printer_write(out, STYLE_GUIDE, "| ");
        printer_write(out, STYLE_PLAIN, "%.*s%s", (int)kept, line, kept < size ? "..." : "");
        printer_newline(out);
        line += size + (line[size] == '\n');
    }
    if (*line || result->output_truncated)
        report_row(out, "", "(there is more; --thread shows what one thread prints)");
}

static void write_groups(printer *out, const judge_result *result)
{
    static const struct {
        const char *word;
        text_style style;
    } statuses[] = {[GROUP_NOT_RUN] = {"not run", STYLE_DIM},
                    [GROUP_PASSED] = {"passed", STYLE_GOOD},
                    [GROUP_FAILED] = {"failed", STYLE_BAD}};
    bool any_ran = false;
    for (size_t i = 0; i < result->group_count; i++)
        any_ran |= result->groups[i].status != GROUP_NOT_RUN;
    for (size_t i = 0; any_ran && i < result->group_count; i++) {
        const result_group *group = &result->groups[i];
        char *name = result->reword ? in_cuda_words(group->name) : kb_strdup(group->name);
        start_row(out, i ? "" : "cases");
        printer_write(out, statuses[group->status].style, "%-7s", statuses[group->status].word);
        printer_write(out, group->status == GROUP_NOT_RUN ? STYLE_DIM : STYLE_PLAIN,
                      " %2zu/%-2zu %s%s", group->passed, group->total, name,
                      group->hidden ? " (hidden)" : "");
        if (group->right_but_unsafe > 0)
            printer_write(out, STYLE_DIM, "; %zu right but unsafe", group->right_but_unsafe);
        printer_newline(out);
        free(name);
    }
}

static void append_time(kb_text *text, double microseconds)
{
    if (microseconds >= 999500)
        kb_text_printf(text, "%.2f s", microseconds / 1e6);
    else if (microseconds >= 999.5)
        kb_text_printf(text, "%.3g ms", microseconds / 1e3);
    else
        kb_text_printf(text, "%.3g us", microseconds);
}

static void write_speed(printer *out, const result_speed *speed)
{
    if (speed->source == SPEED_NONE)
        return;
    kb_text text = {0};
    append_time(&text, speed->microseconds);
    kb_text_printf(&text, speed->source == SPEED_MODEL ? " modelled" : " measured");
    if (speed->reference_microseconds > 0) {
        double ratio = speed->microseconds / speed->reference_microseconds;
        kb_text_printf(&text, ", %.*fx the reference's ", ratio < 10 ? 2 : 0, ratio);
        append_time(&text, speed->reference_microseconds);
    }
    kb_text_printf(&text, "\n%s", speed->gpu ? speed->gpu : "unnamed GPU");
    if (speed->size)
        kb_text_printf(&text, ", %s", speed->size);
    if (speed->extrapolated)
        kb_text_printf(&text, ", extrapolated from smaller sizes");
    finish_row(out, "speed", &text);
    if (speed->bottleneck)
        report_row(out, "why", speed->bottleneck);
}

static void write_points(printer *out, const judge_result *result)
{
    if (result->partial)
        report_row(out, "points", "none given: only one case ran");
    if (!is_scored(result))
        return;
    kb_text text = {0};
    kb_text_printf(&text, "correctness %.4g/%.4g", result->correctness_score,
                   result->correctness_max);
    if (result->speed_max > 0)
        kb_text_printf(&text, ", speed %.4g/%.4g", result->speed_score, result->speed_max);
    if (result->speed_max > 0 && result->verdict != VERDICT_PASS)
        kb_text_printf(&text, " (speed counts once it is right)");
    finish_row(out, "points", &text);
}

static void write_checks(printer *out, const judge_result *result, bool with_seed)
{
    kb_text text = {0};
    for (unsigned check = 1; check < CHECK_END; check <<= 1)
        if (result->checks & check)
            kb_text_printf(&text, "%s%s", text.length ? ", " : "", check_name(check));
    kb_text_printf(&text, "%s (%s", text.length ? "" : "none ran", result->device);
    if (result->device_name)
        kb_text_printf(&text, ": %s", result->device_name);
    if (result->compiler)
        kb_text_printf(&text, ", %s", result->compiler);
    if (with_seed)
        kb_text_printf(&text, ", seed %llu", (unsigned long long)result->seed);
    kb_text_printf(&text, ")");
    finish_row(out, "checks", &text);
}

static void write_report(printer *out, const judge_result *result, const char *const *paths,
                         bool with_seed)
{
    write_verdict(out, result);
    write_findings(out, result, paths);
    write_output(out, result);
    printer_newline(out);
    write_groups(out, result);
    write_speed(out, &result->speed);
    write_points(out, result);
    write_checks(out, result, with_seed);
    for (size_t i = 0; i < result->note_count; i++)
        report_row(out, "note", result->notes[i]);
    for (size_t i = 0; i < result->guesses.count; i++)
        report_row(out, "guess", result->guesses.items[i]);
}

void report_text(printer *out, const judge_result *result, const char *const *paths)
{
    write_report(out, result, paths, true);
}

void report_graded(printer *out, const graded_exercise *graded, bool with_seed)
{
    const char *paths[] = {graded->kernel_file, graded->host_file, NULL};
    write_report(out, &graded->result, paths[0] ? paths : paths + 1, with_seed);
}
