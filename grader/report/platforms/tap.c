/* TAP, in version 13 because `prove` fails a stream that is headed 14. A student's text is only
 * ever in a comment or a quoted string. */
#include <stdlib.h>
#include <string.h>

#include "report/platforms/platforms.h"

enum { LONGEST_OUTPUT = 64 << 10 };

static void write_with_backslashes(FILE *file, const char *text, const char *special)
{
    for (; *text; text++)
        fprintf(file, *text == '\\' || strchr(special, *text) ? "\\%c" : "%c", *text);
}

/* Frees the text. */
static void write_comments(FILE *file, char *text)
{
    for (const char *line = text; *line;) {
        int size = (int)strcspn(line, "\n");
        fprintf(file, "#%s%.*s\n", size ? " " : "", size, line);
        line += size + (line[size] == '\n');
    }
    free(text);
}

static void write_test(FILE *file, size_t number, const graded_exercise *graded)
{
    const judge_result *result = &graded->result;
    bool is_blank = result->verdict == VERDICT_NOT_CHECKED;
    fprintf(file, "%s %zu - ", is_blank || result->verdict == VERDICT_PASS ? "ok" : "not ok",
            number);
    write_with_backslashes(file, result->exercise, "#");
    fprintf(file, "%s\n  ---\n  verdict: %s\n",
            is_blank ? " # SKIP not-checked: the course staff must look at it" : "",
            verdict_name(result->verdict));
    if (!is_blank)
        fprintf(file, "  score: %g\n", result->score);
    fprintf(file, "  max_score: %g\n  message: \"", result->max_score);
    char *brief = feedback_in_brief(graded);
    write_with_backslashes(file, brief, "\"");
    free(brief);
    fputs("\"\n  ...\n", file);
    write_comments(file, feedback_on_exercise(graded, LONGEST_OUTPUT));
}

static kb_status write_tap(FILE *file, const grade_sheet *sheet)
{
    fprintf(file, "TAP version 13\n1..%zu\n", sheet->count);
    for (size_t i = 0; i < sheet->count; i++)
        write_test(file, i + 1, &sheet->exercises[i]);
    fputs("#\n", file);
    write_comments(file, feedback_on_scores(sheet, LONGEST_OUTPUT));
    return KB_OK;
}

const sheet_format tap_format = {"tap", write_tap};
