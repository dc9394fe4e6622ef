/* The file is read by its indentation, and not as YAML. Most of it is earlier results, which
 * students' programs wrote: nothing in there may name a submitter, or stop the reading. */
#include "class/import/gradescope_export.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "course/course.h"

typedef struct {
    roster *roster;
    notices *notes;
    submission *current;
    size_t key_indent; /* of the current submission's own keys; 0 before the first */
    bool is_in_submitters;
    size_t submitters;
} reader;

static void append_code_point(kb_text *out, unsigned long code)
{
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    kb_text_printf(out, "%c", (int)((more ? 0xff80U >> more : 0) | code >> 6 * more) & 0xff);
    while (more-- > 0)
        kb_text_printf(out, "%c", (int)(0x80 | (code >> 6 * more & 0x3f)));
}

/* `at` follows a backslash. Gives the escape's last character. */
static const char *append_escape(kb_text *out, const char *at)
{
    int digits = *at == 'x' ? 2 : *at == 'u' ? 4 : *at == 'U' ? 8 : 0;
    kb_phrase hex = kb_say("%.*s", digits, at + 1);
    unsigned long code = strtoul(hex.text, NULL, 16);
    if (code > 0 && code <= 0x10ffff)
        append_code_point(out, code);
    else
        kb_text_append(out, strchr("nt_", *at) ? " " : at, 1);
    return at + strlen(hex.text);
}

static char *scalar(const char *text)
{
    text += strspn(text, " ");
    char quote = *text;
    if (quote != '\'' && quote != '"')
        return kb_strdup(strcmp(text, "~") == 0 || strcmp(text, "null") == 0 ? "" : text);
    kb_text value = {0};
    for (const char *c = text + 1; *c && (*c != quote || (quote == '\'' && *++c == quote)); c++) {
        if (quote == '"' && *c == '\\' && c[1])
            c = append_escape(&value, c + 1);
        else
            kb_text_append(&value, c, 1);
    }
    return kb_text_take(&value);
}

/* The text after ":key:" or "key:"; NULL if the line has another key. */
static const char *value_of(const char *line, const char *key)
{
    line += *line == ':';
    size_t length = strlen(key);
    return strncmp(line, key, length) == 0 && line[length] == ':' ? line + length + 1 : NULL;
}

static void set_field(char **field, const char *line, const char *key)
{
    const char *value = value_of(line, key);
    if (value) {
        free(*field);
        *field = scalar(value);
    }
}

static void read_submitter(reader *r, const char *line)
{
    submission *work = r->current;
    if (*line == '-') {
        if (r->submitters++ == 0)
            identity_free(&work->members[--work->member_count]);
        *KB_PUSH(work->members, work->member_count) = identity_of(work->entry, "", "");
        line += strspn(line, "- ");
    }
    if (r->submitters == 0)
        return;
    identity *who = &work->members[work->member_count - 1];
    set_field(&who->name, line, "name");
    set_field(&who->id, line, "sid");
    set_field(&who->email, line, "email");
}

static void begin_submission(reader *r, char *line)
{
    *r = (reader){r->roster, r->notes};
    line[strcspn(line, ":")] = '\0';
    for (size_t i = 0; i < r->roster->count && !r->current; i++)
        if (strcmp(r->roster->submissions[i].entry, line) == 0)
            r->current = &r->roster->submissions[i];
    if (!r->current && entry_is_of_gradescope(line))
        notices_add(r->notes, NOTICE_DOWNLOAD, NULL, "%s lists %s, but there is no such folder",
                    GRADESCOPE_METADATA, line);
}

static void read_line(reader *r, char *line)
{
    size_t length = strlen(line);
    while (length > 0 && strchr(" \r\n", line[length - 1]))
        line[--length] = '\0';
    size_t indent = strspn(line, " ");
    /* A quoted text that ends with an empty line has its closing quote at the margin. */
    if (indent == 0 && length > 1)
        begin_submission(r, line);
    if (indent == 0 || !r->current)
        return;
    line += indent;
    r->key_indent = r->key_indent ? r->key_indent : indent;
    if (indent > r->key_indent || *line == '-') {
        if (r->is_in_submitters)
            read_submitter(r, line);
        return;
    }
    r->is_in_submitters = value_of(line, "submitters") != NULL;
    char *time = NULL;
    set_field(&time, line, "created_at");
    if (time) {
        const char *start = *time == '&' ? time + strcspn(time, " ") : time; /* after an anchor */
        start += strspn(start, " ");
        r->current->has_time = moment_parse(start, "UTC", &r->current->time) == KB_OK;
    }
    free(time);
}

static void settle_members(submission *work, notices *notes)
{
    if (strcmp(work->members[0].name, work->entry) == 0)
        notices_add(notes, NOTICE_DOWNLOAD, NULL, "%s does not say whose %s is",
                    GRADESCOPE_METADATA, work->entry);
    for (identity *who = work->members; who < work->members + work->member_count; who++) {
        if (!*who->id) {
            free(who->id);
            who->id = kb_strdup(who->email);
        }
    }
}

void gradescope_read_metadata(roster *r, notices *notes)
{
    char *path = kb_format("%s/%s", r->source.folder, GRADESCOPE_METADATA);
    FILE *file = fopen(path, "re");
    free(path);
    if (!file) {
        notices_add(notes, NOTICE_DOWNLOAD, NULL,
                    "there is no %s, so the submissions are named after their folders",
                    GRADESCOPE_METADATA);
        return;
    }
    reader state = {r, notes};
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;)
        read_line(&state, line + (strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0));
    free(line);
    fclose(file);
    for (size_t i = 0; i < r->count; i++)
        settle_members(&r->submissions[i], notes);
}
