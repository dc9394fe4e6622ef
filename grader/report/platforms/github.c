/* GitHub Actions: the log, with workflow commands that annotate the student's lines. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "report/platforms/platforms.h"

enum { MOST_OF_A_KIND = 10, LONGEST_MESSAGE = 4000 };

/* `special` are the characters that end this part of a command. */
static void write_escaped(FILE *file, const char *text, const char *special)
{
    char *start = kb_format("%.*s", LONGEST_MESSAGE, text), *safe = kb_safe_text(start);
    for (const char *at = safe; *at; at++)
        if (*at == '%' || *at == '\n' || strchr(special, *at))
            fprintf(file, "%%%02X", *at);
        else
            fputc(*at, file);
    free(safe);
    free(start);
}

static bool is_students_file(const graded_exercise *graded, const char *path)
{
    return path == graded->kernel_file || path == graded->host_file;
}

static void write_place(FILE *file, const grade_sheet *sheet, const graded_exercise *graded,
                        const kb_finding_place *place)
{
    const char *path = graded_path(graded, place);
    if (!is_students_file(graded, path))
        return;
    fputs("file=", file);
    write_escaped(file, sheet->folder ? sheet->folder : "", ":,");
    write_escaped(file, path, ":,");
    if (place->line)
        fprintf(file, ",line=%u", place->line);
    if (place->line && place->column)
        fprintf(file, ",col=%u", place->column);
    fputc(',', file);
}

static void annotate(FILE *file, const char *level, const grade_sheet *sheet,
                     const graded_exercise *graded, const kb_finding *finding)
{
    fprintf(file, "::%s ", level);
    if (finding->place_count > 0)
        write_place(file, sheet, graded, finding->places);
    fputs("title=", file);
    write_escaped(file, kb_say("%s: %s", graded->result.exercise, kb_finding_name(finding)).text,
                  ":,");
    fputs("::", file);
    write_escaped(file, finding->message, "");
    if (finding->advice) {
        fputs("%0A", file);
        write_escaped(file, finding->advice, "");
    }
    if (graded->result.verdict == VERDICT_NOT_CHECKED)
        fputs("%0ANOT CHECKED: this is not a zero. The course staff must look at it.", file);
    fputc('\n', file);
}

/* GitHub shows only the first few, so they go to the first cause in each exercise, and to the
 * files that are there before those that are not. */
static void annotate_findings(FILE *file, const grade_sheet *sheet, bool faults)
{
    size_t shown = 0;
    for (size_t rank = 0; rank < MOST_OF_A_KIND; rank++)
        for (size_t i = 0; i < sheet->count && shown < MOST_OF_A_KIND; i++) {
            const judge_result *result = &sheet->exercises[i].result;
            bool is_fault =
                result->verdict != VERDICT_PASS && result->verdict != VERDICT_NOT_CHECKED;
            size_t delay = result->verdict == VERDICT_MISSING;
            if (is_fault != faults || rank < delay || rank - delay >= result->finding_count)
                continue;
            annotate(file, faults ? "error" : "warning", sheet, &sheet->exercises[i],
                     &result->findings[rank - delay]);
            shown++;
        }
}

/* A student's printf could hold commands, but cannot know the token that resumes them. */
static void write_log(FILE *file, const grade_sheet *sheet)
{
    unsigned long long token[2];
    if (getentropy(token, sizeof token) != 0)
        abort();
    fprintf(file, "::stop-commands::%016llx%016llx\n", token[0], token[1]);
    report_sheet_text(&(printer){.file = file}, sheet);
    fprintf(file, "::%016llx%016llx::\n", token[0], token[1]);
}

static kb_status write_github(FILE *file, const grade_sheet *sheet)
{
    write_log(file, sheet);
    annotate_findings(file, sheet, true);
    annotate_findings(file, sheet, false);
    bool has_blank = sheet_count_verdict(sheet, VERDICT_NOT_CHECKED) > 0;
    fprintf(file, "::notice title=Score::%g/%g%s\n", sheet_score(sheet), sheet_max_score(sheet),
            has_blank ? " so far; the rest is not checked" : "");
    return github_write_files(sheet);
}

const sheet_format github_format = {"github", write_github};
