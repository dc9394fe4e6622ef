#include "judge/build/compiler_log.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "intake/intake.h"
#include "judge/build/compile_advice.h"

enum { MAX_DIAGNOSTICS = 5, MAX_LINE = 600, MAX_LINES = 2000, MAX_RAW_LOG = 1500 };
enum { FILE_PART, LINE_PART, COLUMN_PART, SEVERITY_PART, MESSAGE_PART, PARTS };

/* The groups of each pattern that hold those parts; 0 where it has none. */
static const struct {
    const char *pattern;
    int groups[PARTS];
} FORMS[] = {
    /* clang and gcc */
    {"^([^:]+):([0-9]+):(([0-9]+):)? (fatal )?(error|warning|note): (.*)", {1, 2, 4, 6, 7}},
    /* NVRTC */
    {"^([^(]+)\\(([0-9]+)\\): (catastrophic )?(error|warning)[^:]*: (.*)", {1, 2, 0, 4, 5}},
    /* PoCL */
    {"^(error|warning): ([^:]+):([0-9]+):([0-9]+)[^:]*: (.*)", {2, 3, 4, 1, 5}},
    /* the linker */
    {"([^: ]+):([0-9]+):[^ ]* (undefined reference to .*)", {1, 2, 0, 0, 3}},
};

typedef struct {
    const source_file *file; /* NULL if it is not the learner's */
    unsigned line, column;
    char severity; /* its first letter */
    char *message;
} diagnostic;

typedef struct {
    size_t count;
    diagnostic *items;
} diagnostics;

static void parse_line(const submission *s, const regex_t *forms, const char *line,
                       diagnostics *out)
{
    regmatch_t matches[8];
    size_t form = 0;
    while (form < KB_COUNT(FORMS) && regexec(&forms[form], line, KB_COUNT(matches), matches, 0))
        form++;
    if (form == KB_COUNT(FORMS))
        return;
    char *parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        regmatch_t at = matches[FORMS[form].groups[i]];
        bool found = FORMS[form].groups[i] != 0 && at.rm_so >= 0;
        parts[i] =
            found ? kb_format("%.*s", (int)(at.rm_eo - at.rm_so), line + at.rm_so) : kb_strdup("");
    }
    char *flag = strstr(parts[MESSAGE_PART], " [-Werror="); /* ours, so no use to the learner */
    if (flag)
        *flag = '\0';
    *KB_PUSH(out->items, out->count) = (diagnostic){
        .file = submission_file(s, parts[FILE_PART]),
        .line = (unsigned)strtoul(parts[LINE_PART], NULL, 10),
        .column = (unsigned)strtoul(parts[COLUMN_PART], NULL, 10),
        .severity = *parts[SEVERITY_PART] ? *parts[SEVERITY_PART] : 'e',
        .message = parts[MESSAGE_PART],
    };
    for (int i = 0; i < MESSAGE_PART; i++)
        free(parts[i]);
}

static diagnostics parse_log(const submission *s, const char *log)
{
    diagnostics found = {0};
    if (!*log)
        return found;
    regex_t forms[KB_COUNT(FORMS)];
    for (size_t i = 0; i < KB_COUNT(FORMS); i++)
        if (regcomp(&forms[i], FORMS[i].pattern, REG_EXTENDED) != 0)
            abort();
    for (size_t lines = 0; *log && lines < MAX_LINES; lines++) {
        size_t length = strcspn(log, "\n");
        char *line = kb_format("%.*s", (int)KB_MIN(length, MAX_LINE), log);
        parse_line(s, forms, line, &found);
        free(line);
        log += length + (log[length] == '\n');
    }
    for (size_t i = 0; i < KB_COUNT(FORMS); i++)
        regfree(&forms[i]);
    return found;
}

static void diagnostics_free(diagnostics *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].message);
    free(list->items);
}

/* Its notes give a second place, or the only one if the error itself lies in a header. */
static void add_places(result_finding *finding, const diagnostics *list, size_t index)
{
    const diagnostic *first = &list->items[index];
    finding_add_place(finding, first->file, first->line, first->column, NULL);
    for (size_t i = index + 1; i < list->count && list->items[i].severity == 'n'; i++) {
        const diagnostic *note = &list->items[i];
        if (!first->file || note->line != first->line)
            finding_add_place(finding, note->file, note->line, note->column, note->message);
    }
}

static bool is_first_on_its_line(const diagnostics *list, size_t index)
{
    const diagnostic *d = &list->items[index];
    for (size_t i = 0; i < index; i++)
        if (list->items[i].file == d->file && list->items[i].line == d->line)
            return false;
    return true;
}

/* One slip, made in each of a line's parameters, needs telling once. */
static bool is_repeated(const diagnostics *list, size_t index)
{
    const diagnostic *d = &list->items[index];
    for (const diagnostic *earlier = list->items; earlier < d; earlier++)
        if (earlier->file == d->file && earlier->line == d->line &&
            strcmp(earlier->message, d->message) == 0)
            return true;
    return false;
}

/* A compiler's words for a pasted quote or dash seldom name it, and its other errors follow. */
static bool rule_lookalikes(const diagnostics *list, decision *r)
{
    for (size_t i = 0; i < list->count && r->count < MAX_DIAGNOSTICS; i++) {
        const diagnostic *d = &list->items[i];
        lookalike found;
        if (!d->file || !is_first_on_its_line(list, i) ||
            !lookalike_on_line(d->file->text, d->line, &found))
            continue;
        decide(r, VERDICT_COMPILE_ERROR, "compile", "%s is in the code, where C needs %s",
               found.what.text, found.instead.text);
        finding_add_place(decision_latest(r), d->file, d->line, found.column, NULL);
        advise(r, "Type it again in a code editor. Such characters come from pasting out of a "
                  "word processor, a PDF or a web page.");
    }
    return r->count > 0;
}

bool rule_compile_errors(const submission *s, const source_file *file, const char *log, decision *r)
{
    diagnostics list = parse_log(s, log);
    bool is_explained = rule_lookalikes(&list, r);
    for (size_t i = 0; !is_explained && i < list.count && r->count < MAX_DIAGNOSTICS; i++) {
        if (list.items[i].severity != 'e' || is_repeated(&list, i))
            continue;
        decide(r, VERDICT_COMPILE_ERROR, "compile", "%s", list.items[i].message);
        add_places(decision_latest(r), &list, i);
        const char *advice = compile_advice(s, list.items[i].file, list.items[i].message);
        if (advice)
            advise(r, "%s", advice);
    }
    if (r->count == 0)
        decide(r, VERDICT_COMPILE_ERROR, "compile", "%.*s", MAX_RAW_LOG, log);
    if (r->findings[0].place_count == 0)
        finding_add_place(&r->findings[0], file, 0, 0, NULL);
    diagnostics_free(&list);
    return false;
}

void add_compiler_warnings(const submission *s, const char *log, judge_result *result)
{
    diagnostics list = parse_log(s, log);
    for (size_t i = 0, added = 0; i < list.count && added < MAX_DIAGNOSTICS; i++) {
        if (list.items[i].severity != 'w' || !list.items[i].file)
            continue;
        result_finding *warning = KB_PUSH(result->warnings, result->warning_count);
        warning->kind = kb_strdup("compile");
        warning->message = kb_strdup(list.items[i].message);
        add_places(warning, &list, i);
        added++;
    }
    diagnostics_free(&list);
}
