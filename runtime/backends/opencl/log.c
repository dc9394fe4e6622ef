/* Makes every driver's build log read alike. */
#include <stdlib.h>
#include <string.h>

#include "backends/opencl/opencl.h"
#include "base/base.h"

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* PoCL writes "error: FILE:LINE:COLUMN: text". */
static bool append_pocl_line(kb_text *log, const char *line)
{
    if (!starts_with(line, "error: ") && !starts_with(line, "warning: "))
        return false;
    const char *place = strchr(line, ' ') + 1;
    const char *end = strstr(place, ": ");
    if (!end)
        return false;
    /* An error inside a macro also names the place of its definition. */
    const char *spelling = strstr(place, " <Spelling=");
    kb_text_printf(log, "%.*s: %.*s%s\n",
                   (int)((spelling && spelling < end ? spelling : end) - place), place,
                   (int)(place - line), line, end + strlen(": "));
    return true;
}

/* Appends "FILE:LINE" for a line of the text, as its #line directives name it. */
static void append_place(kb_text *log, const char *text, unsigned long physical)
{
    const char *file = "\"";
    unsigned long number = 1;
    for (; physical > 1 && strchr(text, '\n'); physical--, text = strchr(text, '\n') + 1) {
        char *rest = NULL;
        number =
            starts_with(text, "#line ") ? strtoul(text + strlen("#line "), &rest, 10) : number + 1;
        if (rest && starts_with(rest, " \""))
            file = rest + strlen(" \"");
    }
    for (; *file && *file != '"' && *file != '\n'; file++) {
        file += file[0] == '\\' && file[1];
        kb_text_append(log, file, 1);
    }
    kb_text_printf(log, ":%lu", number);
}

/* NVIDIA ignores #line, and writes "<kernel>:LINE:COLUMN: error: text". */
static bool append_nvidia_line(kb_text *log, const char *line, const char *text)
{
    static const char unnamed[] = "<kernel>:";
    const char *place = strstr(line, unnamed);
    if (!place)
        return starts_with(line, "(): Warning: Function "); /* said of every kernel; dropped */
    char *rest = NULL;
    kb_text_append(log, line, (size_t)(place - line));
    append_place(log, text, strtoul(place + strlen(unnamed), &rest, 10));
    kb_text_printf(log, "%s\n", rest);
    return true;
}

char *kb_opencl_tidy_log(const char *log, const char *text)
{
    char *lines = kb_strdup(log);
    kb_text tidy = {0};
    for (char *rest = lines; rest;) {
        const char *line = strsep(&rest, "\n");
        if (line[strspn(line, " \t")] && !append_pocl_line(&tidy, line) &&
            !append_nvidia_line(&tidy, line, text))
            kb_text_printf(&tidy, "%s\n", line);
    }
    free(lines);
    return kb_text_take(&tidy);
}
