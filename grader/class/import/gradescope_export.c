/* Most of the file is earlier results, which students' programs wrote. So it is streamed, and
 * nothing in those may name a submitter or stop the reading. */
#include "class/import/download.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/base.h"

/* How many mappings and lists are open around each kind of entry. */
enum { IN_FILE = 1, IN_SUBMISSION, IN_SUBMITTERS, IN_SUBMITTER };

typedef struct {
    FILE *file;
    char *line; /* being passed to libyaml */
    size_t passed, length;
    yaml_parser_t parser;
    yaml_event_t event;
    int depth;
} reader;

/* libyaml would stop at a control character or a stray byte, so it gets those as escapes. */
static int pass_text(void *context, unsigned char *buffer, size_t size, size_t *count)
{
    reader *r = context;
    char *raw = NULL;
    ssize_t length = r->passed == r->length ? getline(&raw, &(size_t){0}, r->file) : 0;
    if (length > 0) {
        while (length > 0 && (raw[length - 1] == '\n' || raw[length - 1] == '\r'))
            length--;
        size_t mark = !r->line && kb_starts_with(raw, "\xef\xbb\xbf") ? 3 : 0;
        free(r->line);
        r->line = kb_safe_line(raw + mark, (size_t)length - mark);
        r->passed = 0;
        r->length = strlen(r->line) + 1;
        r->line[r->length - 1] = '\n';
    }
    free(raw);
    *count = KB_MIN(size, r->length - r->passed);
    if (*count > 0)
        memcpy(buffer, r->line + r->passed, *count);
    r->passed += *count;
    return 1;
}

/* False at the end, or after an error. */
static bool next_event(reader *r)
{
    yaml_event_delete(&r->event);
    yaml_parser_parse(&r->parser, &r->event);
    yaml_event_type_t type = r->event.type;
    r->depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
    r->depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
    return type != YAML_NO_EVENT;
}

/* Steps to the next item of the mapping or list at this depth, past what is left of the last. */
static bool next_item(reader *r, int depth)
{
    for (int before; (before = r->depth) >= depth && next_event(r);)
        if (before == depth)
            return r->depth >= depth;
    return false;
}

/* "" for a null, and for anything but a scalar. */
static const char *scalar(const reader *r)
{
    const char *text = r->event.type == YAML_SCALAR_EVENT ? (char *)r->event.data.scalar.value : "";
    bool is_null = strcmp(text, "~") == 0 || strcmp(text, "null") == 0;
    return is_null && r->event.data.scalar.plain_implicit ? "" : text;
}

/* Steps to a mapping's next value. Ruby starts its keys with a colon, which is dropped. */
static bool next_value(reader *r, int depth, kb_phrase *key)
{
    if (!next_item(r, depth))
        return false;
    *key = kb_say("%s", scalar(r) + (*scalar(r) == ':'));
    return next_item(r, depth);
}

static void read_submitters(reader *r, student_work *work)
{
    for (size_t i = 0; next_item(r, IN_SUBMITTERS); i++) {
        if (i == 0)
            identity_free(&work->members[--work->member_count]);
        identity *who = KB_PUSH(work->members, work->member_count);
        *who = identity_of(work->entry, "", "");
        for (kb_phrase key; next_value(r, IN_SUBMITTER, &key);) {
            char **field = strcmp(key.text, "name") == 0    ? &who->name
                           : strcmp(key.text, "sid") == 0   ? &who->id
                           : strcmp(key.text, "email") == 0 ? &who->email
                                                            : NULL;
            if (field) {
                free(*field);
                *field = kb_strdup(scalar(r));
            }
        }
    }
}

static void read_submission(reader *r, const char *folder, roster *students, notices *notes)
{
    student_work *work = students->submissions, *end = work + students->count;
    while (work < end && strcmp(work->entry, folder) != 0)
        work++;
    if (work == end && entry_is_of_gradescope(folder))
        notices_add(notes, NOTICE_DOWNLOAD, NULL, "%s lists %s, but there is no such folder",
                    GRADESCOPE_METADATA, folder);
    for (kb_phrase key; work < end && next_value(r, IN_SUBMISSION, &key);) {
        if (strcmp(key.text, "submitters") == 0)
            read_submitters(r, work);
        else if (strcmp(key.text, "created_at") == 0)
            work->has_time = moment_parse(scalar(r), "UTC", &work->time) == KB_OK;
    }
}

static void read_file(FILE *file, roster *students, notices *notes)
{
    reader r = {.file = file};
    yaml_parser_initialize(&r.parser);
    yaml_parser_set_input(&r.parser, pass_text, &r);
    while (r.depth < IN_FILE && next_event(&r))
        continue;
    for (kb_phrase folder; next_value(&r, IN_FILE, &folder);)
        read_submission(&r, folder.text, students, notes);
    if (r.parser.problem)
        notices_add(notes, NOTICE_DOWNLOAD, NULL, "%s could not be read past line %zu: %s",
                    GRADESCOPE_METADATA, r.parser.problem_mark.line + 1, r.parser.problem);
    yaml_event_delete(&r.event);
    yaml_parser_delete(&r.parser);
    free(r.line);
}

static void settle_members(student_work *work, notices *notes)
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
    char *path = kb_format("%s/%s", r->folder, GRADESCOPE_METADATA);
    FILE *file = fopen(path, "re");
    if (!file)
        kb_note_errno(path);
    free(path);
    if (!file) {
        notices_add(notes, NOTICE_DOWNLOAD, NULL,
                    "there is no %s, so the submissions are named after their folders",
                    GRADESCOPE_METADATA);
        return;
    }
    read_file(file, r, notes);
    fclose(file);
    for (size_t i = 0; i < r->count; i++)
        settle_members(&r->submissions[i], notes);
}
