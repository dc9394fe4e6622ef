/* Turns a compiler's log into findings at the learner's lines. */
#include <string.h>

#include "base/base.h"
#include "diagnostic/diagnostic.h"
#include "intake/intake.h"
#include "judge/build/build.h"
#include "judge/build/compile_advice.h"

enum { MAX_DIAGNOSTICS = 5, MAX_MESSAGE = 600, MAX_LINES = 2000, MAX_RAW_LOG = 1500 };
enum { ERRORS = KB_LOG_ERROR | KB_LOG_LINK_ERROR };

/* The end of as much of the log as is worth reading. */
static const kb_log_entry *end_of(const kb_log *log)
{
    return log->count ? log->entries + KB_MIN(log->count, MAX_LINES) : log->entries;
}

/* Its notes give a second place, or the only one if the error itself lies in a header. */
static void add_places(kb_finding *finding, const submission *s, const kb_log *log,
                       const kb_log_entry *first)
{
    const source_file *file = submission_file(s, first->file);
    finding_add_place(finding, file, first->line, first->column, NULL);
    for (const kb_log_entry *e = first + 1;
         e < end_of(log) && !(e->kind & (ERRORS | KB_LOG_WARNING)); e++)
        if (e->kind == KB_LOG_NOTE && (!file || e->line != first->line))
            finding_add_place(finding, submission_file(s, e->file), e->line, e->column,
                              kb_say("%s", e->message).text);
}

/* Whether an earlier entry is about the same line, and says `message` unless that is NULL. */
static bool is_repeated(const kb_log *log, const kb_log_entry *entry, const char *message)
{
    for (const kb_log_entry *e = log->entries; e < entry; e++)
        if (e->line == entry->line && strcmp(e->file, entry->file) == 0 &&
            (!message || strcmp(e->message, message) == 0))
            return true;
    return false;
}

/* A compiler's words for a pasted quote or dash seldom name it, and its other errors follow. */
static bool decide_lookalikes(const submission *s, const kb_log *log, decision *d)
{
    for (const kb_log_entry *e = log->entries; e < end_of(log) && d->count < MAX_DIAGNOSTICS; e++) {
        const source_file *file = submission_file(s, e->file);
        lookalike found;
        if (!file || is_repeated(log, e, NULL) || !lookalike_on_line(file->text, e->line, &found))
            continue;
        decide(d, VERDICT_COMPILE_ERROR, KB_FINDING_COMPILE, "%s is in the code, where C needs %s",
               found.what.text, found.instead.text);
        finding_add_place(decision_latest(d), file, e->line, found.column, NULL);
        advise(d, "Type it again in a code editor. Such characters come from pasting out of a "
                  "word processor, a PDF or a web page.");
    }
    return d->count > 0;
}

/* One slip, made in each of a line's parameters, is told once. */
static void decide_errors(const submission *s, const kb_log *log, decision *d)
{
    for (const kb_log_entry *e = log->entries; e < end_of(log) && d->count < MAX_DIAGNOSTICS; e++) {
        if (!(e->kind & ERRORS) || e->line == 0 || is_repeated(log, e, e->message))
            continue;
        decide(d, VERDICT_COMPILE_ERROR, KB_FINDING_COMPILE, "%.*s", MAX_MESSAGE, e->message);
        add_places(decision_latest(d), s, log, e);
        const char *advice = compile_advice(s, submission_file(s, e->file), e->message);
        if (advice)
            advise(d, "%s", advice);
    }
}

bool decide_compile_errors(const submission *s, const source_file *file, const char *text,
                           decision *d)
{
    kb_log log = kb_log_parse(text);
    if (!decide_lookalikes(s, &log, d))
        decide_errors(s, &log, d);
    if (d->count == 0)
        decide(d, VERDICT_COMPILE_ERROR, KB_FINDING_COMPILE, "%.*s", MAX_RAW_LOG, text);
    if (d->findings[0].place_count == 0)
        finding_add_place(&d->findings[0], file, 0, 0, NULL);
    kb_log_free(&log);
    return false;
}

void add_compiler_warnings(const submission *s, const char *text, judge_result *result)
{
    kb_log log = kb_log_parse(text);
    size_t added = 0;
    for (const kb_log_entry *e = log.entries; e < end_of(&log) && added < MAX_DIAGNOSTICS; e++) {
        if (e->kind != KB_LOG_WARNING || !submission_file(s, e->file))
            continue;
        kb_finding *warning = KB_PUSH(result->warnings, result->warning_count);
        warning->kind = KB_FINDING_COMPILE;
        warning->message = kb_format("%.*s", MAX_MESSAGE, e->message);
        add_places(warning, s, &log, e);
        added++;
    }
    kb_log_free(&log);
}
