#include "diagnostic/compiler_log.h"
#include "base/base.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* kb_after(), for a text that may be NULL. */
static const char *after(const char *text, const char *prefix)
{
    return text ? kb_after(text, prefix) : NULL;
}

typedef struct {
    const char *file;
    size_t file_length;
    unsigned long line, column;
} place;

/* Reads "FILE:LINE", "FILE:LINE:COLUMN" or NVRTC's "FILE(LINE)". Gives what follows, or NULL. */
static const char *read_place(const char *text, place *out)
{
    for (const char *at = text; text && (at = strpbrk(at, ":(")); at++) {
        char *end = NULL;
        if (!isdigit((unsigned char)at[1]))
            continue;
        place found = {text, (size_t)(at - text), strtoul(at + 1, &end, 10), 0};
        if (*at == ':' && *end == ':' && isdigit((unsigned char)end[1]))
            found.column = strtoul(end + 1, &end, 10);
        if (*at == '(' ? after(end++, "):") : strchr(":, ", *end)) {
            *out = found;
            return end;
        }
    }
    return NULL;
}

/* Reads "error: " or the like; NVRTC may add a number, "warning #177-D: ". Gives the rest. */
static const char *read_severity(const char *text, kb_log_kind *out)
{
    static const struct {
        const char *word;
        kb_log_kind kind;
    } severities[] = {
        {"error", KB_LOG_ERROR},
        {"fatal error", KB_LOG_ERROR},
        {"catastrophic error", KB_LOG_ERROR},
        {"internal error", KB_LOG_ERROR},
        {"warning", KB_LOG_WARNING},
        {"note", KB_LOG_NOTE},
        {"remark", KB_LOG_NOTE},
    };
    for (size_t i = 0; i < KB_COUNT(severities); i++) {
        const char *rest = after(text, severities[i].word);
        rest = after(after(rest, " #") ? strchr(rest, ':') : rest, ":");
        if (rest) {
            *out = severities[i].kind;
            return rest + (*rest == ' ');
        }
    }
    return NULL;
}

/* "PLACE: error: message", or "TOOL: error: message", or PoCL's "error: PLACE: message". */
static const char *read_diagnostic(const char *text, kb_log_kind *kind, place *at)
{
    const char *message = read_severity(text, kind);
    if (message) {
        const char *rest = read_place(message, at);
        if (after(rest, " <Spelling=")) /* an error in a macro also names its definition */
            rest = after(strstr(rest, ">: "), ">");
        if (after(rest, ": "))
            return after(rest, ": ");
    } else if ((message = read_severity(after(read_place(text, at), ": "), kind))) {
        return message;
    }
    *at = (place){0};
    return message ? message : read_severity(after(strstr(text, ": "), ": "), kind);
}

/* "ld: a.o:FILE:LINE:(.text+0x9): undefined reference to `f'", with any of the first four parts. */
static const char *read_link_error(const char *text, place *at)
{
    const char *message = strstr(text, "undefined reference to ");
    message = message ? message : strstr(text, "multiple definition of ");
    place found;
    const char *end = message ? read_place(text, &found) : NULL;
    if (end && end < message) {
        const char *colon = memrchr(text, ':', found.file_length);
        found.file = colon ? colon + 1 + (colon[1] == ' ') : text;
        found.file_length -= (size_t)(found.file - text);
        *at = found;
    }
    return message;
}

static kb_log_kind kind_of_plain_line(const char *text)
{
    if (!text[strspn(text, " \t")] || after(text, "(): Warning: Function ") ||
        after(text, "Remark: "))
        return KB_LOG_NOISE;
    if (isdigit((unsigned char)*text) && (strstr(text, " generated") || strstr(text, " detected ")))
        return KB_LOG_TOTAL;
    return after(text, "ptxas") ? KB_LOG_ASSEMBLER : KB_LOG_OTHER;
}

static void read_entry(kb_log_entry *entry, bool is_quoted_source)
{
    const char *text = entry->text, *message = NULL;
    const char *includer = after(text, "In file included from ");
    place at = {0};
    if (is_quoted_source) {
        entry->kind = KB_LOG_OTHER;
    } else if (read_place(includer ? includer : after(text, "                 from "), &at)) {
        entry->kind = KB_LOG_INCLUDE; /* gcc lines up its second and later ones */
    } else if (*text == ' ') {
        entry->kind = kind_of_plain_line(text);
    } else {
        message = read_diagnostic(text, &entry->kind, &at);
        if (!message)
            entry->kind = (message = read_link_error(text, &at)) ? KB_LOG_LINK_ERROR
                                                                 : kind_of_plain_line(text);
        if (!at.file && strstr(text, "out of memory"))
            entry->kind = KB_LOG_OUT_OF_MEMORY;
    }
    entry->file = kb_format("%.*s", (int)at.file_length, at.file ? at.file : "");
    entry->line = (unsigned)at.line;
    entry->column = (unsigned)at.column;
    entry->message = kb_strdup(message ? message : "");
    char *flag = strstr(entry->message, " [-Werror="); /* our choice, so no use to the reader */
    if (flag)
        *flag = '\0';
}

/* The place of the caret, from 1, if the line only underlines the one above; else 0. */
static unsigned caret_in(const char *text)
{
    const char *caret = text[strspn(text, " \t|~^")] ? NULL : strchr(text, '^');
    return caret ? (unsigned)(caret - text) + 1 : 0;
}

kb_log kb_log_parse(const char *text)
{
    kb_log log = {0};
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        *KB_PUSH(log.entries, log.count) =
            (kb_log_entry){.text = kb_format("%.*s", (int)length, text), .quoted = ""};
    }
    for (size_t i = 0; i < log.count; i++) {
        kb_log_entry *entry = &log.entries[i];
        /* Source may look like anything, an error included. Only its place tells what it is. */
        unsigned caret = i > 0 && i + 1 < log.count && entry[-1].line ? caret_in(entry[1].text) : 0;
        if (caret) {
            entry[-1].quoted = entry->text;
            entry[-1].caret = caret;
        }
        read_entry(entry, caret > 0);
    }
    return log;
}

void kb_log_free(kb_log *log)
{
    for (size_t i = 0; i < log->count; i++) {
        free(log->entries[i].text);
        free(log->entries[i].file);
        free(log->entries[i].message);
    }
    free(log->entries);
    *log = (kb_log){0};
}

const kb_log_entry *kb_log_first(const kb_log *log, unsigned kinds)
{
    for (size_t i = 0; i < log->count; i++)
        if (log->entries[i].kind & kinds)
            return &log->entries[i];
    return NULL;
}

bool kb_log_has(const char *text, unsigned kinds)
{
    kb_log log = kb_log_parse(text);
    bool found = kb_log_first(&log, kinds) != NULL;
    kb_log_free(&log);
    return found;
}

void kb_log_write(kb_text *out, const kb_log_entry *entry)
{
    const char *severity = entry->kind == KB_LOG_WARNING ? "warning"
                           : entry->kind == KB_LOG_NOTE  ? "note"
                                                         : "error";
    if (entry->line == 0)
        kb_text_printf(out, "%s\n", entry->text);
    else if (entry->kind == KB_LOG_INCLUDE)
        kb_text_printf(out, "In file included from %s:%u:\n", entry->file, entry->line);
    else
        kb_text_printf(out, "%s:%u%s: %s: %s\n", entry->file, entry->line,
                       entry->column ? kb_say(":%u", entry->column).text : "", severity,
                       entry->message);
}

/* NVIDIA's OpenCL ignores #line, and counts the lines of the whole source as those of one file. */
static void apply_line_directives(kb_log_entry *entry, const char *source)
{
    const char *file = "";
    unsigned number = 1;
    for (; entry->line > 1 && strchr(source, '\n'); entry->line--) {
        char *rest = NULL;
        const char *digits = after(source, "#line ");
        number = digits ? (unsigned)strtoul(digits, &rest, 10) : number + 1;
        if (after(rest, " \""))
            file = after(rest, " \"");
        source = strchr(source, '\n') + 1;
    }
    kb_text name = {0};
    for (; *file && *file != '"' && *file != '\n'; file++) {
        file += file[0] == '\\' && file[1];
        kb_text_append(&name, file, 1);
    }
    free(entry->file);
    entry->file = kb_text_take(&name);
    entry->line = number;
}

char *kb_log_tidy(const char *text, const char *source)
{
    kb_log log = kb_log_parse(text);
    kb_text tidy = {0};
    for (size_t i = 0; i < log.count; i++) {
        kb_log_entry *entry = &log.entries[i];
        if (strcmp(entry->file, "<kernel>") == 0)
            apply_line_directives(entry, source);
        if (!(entry->kind & (KB_LOG_NOISE | KB_LOG_TOTAL)))
            kb_log_write(&tidy, entry);
    }
    kb_log_free(&log);
    return kb_text_take(&tidy);
}
