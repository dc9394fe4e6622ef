#include "publish/issue.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "intake/intake.h"

#define RECORD ".issued"

enum { RECORD_FORMAT = 1, HASH_DIGITS = 16, DEEPEST = 32 };

static kb_status read_from(const char *folder, const char *name, kb_text *out)
{
    char *path = kb_format("%s/%s", folder, name);
    kb_status status = kb_read_file(path, STAGE_LARGEST_FILE, out);
    free(path);
    return status;
}

static kb_phrase heading(const char *kind)
{
    return kb_say("kernelbook %s, format %d\n", kind, RECORD_FORMAT);
}

/* The record's line for the file as it is now, malloc'd; NULL if it cannot be read. */
static char *line_for(const char *folder, const char *name)
{
    kb_text text = {0};
    char *line = NULL;
    if (read_from(folder, name, &text) == KB_OK)
        line =
            kb_format("\n%016" PRIx64 " %s\n", kb_hash(kb_text_string(&text), text.length), name);
    kb_text_free(&text);
    return line;
}

static kb_status require_empty(const char *destination)
{
    DIR *folder = opendir(destination);
    if (!folder)
        return errno == ENOENT ? KB_OK
                               : kb_fail(KB_INVALID, "cannot use %s as a folder: %s", destination,
                                         strerror(errno));
    const struct dirent *entry;
    while ((entry = readdir(folder)) && entry->d_name[0] == '.')
        continue;
    kb_status status = KB_OK;
    if (entry)
        status = kb_fail(KB_INVALID,
                         "%s already holds other files, such as \"%s\"; name a new or "
                         "empty folder",
                         destination, entry->d_name);
    closedir(folder);
    return status;
}

kb_status issue_check(const char *destination, const char *kind)
{
    if (!*destination)
        return kb_fail(KB_INVALID, "the folder's name is empty");
    kb_text record = {0};
    if (read_from(destination, RECORD, &record) != KB_OK)
        return require_empty(destination);
    const char *text = kb_text_string(&record);
    kb_phrase expected = heading(kind);
    kb_status status = KB_OK;
    if (strncmp(text, expected.text, strlen(expected.text)) != 0)
        status = kb_fail(KB_INVALID,
                         "%s holds a \"%.*s\", which cannot become a %s of format %d; "
                         "name another folder",
                         destination, (int)strcspn(text, "\n"), text, kind, RECORD_FORMAT);
    kb_text_free(&record);
    return status;
}

static void describe(stage *s, const char *kind, file_list *files, kb_text *record)
{
    if (s->status != KB_OK || !stage_try(s, file_list_read(s->dir, NULL, files)))
        return;
    kb_text_printf(record, "%s", heading(kind).text);
    for (size_t i = 0; i < files->count; i++) {
        char *line = line_for(s->dir, files->names[i]);
        if (stage_try(s, line ? KB_OK : KB_NOT_FOUND) && line)
            kb_text_printf(record, "%s", line + 1);
        free(line);
    }
}

void issue_record(stage *s, const char *kind)
{
    file_list files = {0};
    kb_text record = {0};
    describe(s, kind, &files, &record);
    stage_write(s, ".", RECORD, &record);
    kb_text_free(&record);
    file_list_free(&files);
}

typedef struct {
    const char *destination;
    kb_text before, now; /* the records */
    issue_report *report;
} issuing;

/* Whether the file there holds what a record says. */
static bool is_as_in(const char *folder, const kb_text *record, const char *name)
{
    char *line = line_for(folder, name);
    bool found = line && strstr(kb_text_string(record), line);
    free(line);
    return found;
}

bool issue_was_edited(const char *folder, const char *name)
{
    kb_text record = {0};
    bool edited = read_from(folder, RECORD, &record) == KB_OK && !is_as_in(folder, &record, name);
    kb_text_free(&record);
    return edited;
}

static bool is_edited(issuing *is, const char *path, const char *name)
{
    struct stat about;
    bool edited = lstat(path, &about) == 0 && !is_as_in(is->destination, &is->before, name);
    if (edited)
        *KB_PUSH(is->report->kept.names, is->report->kept.count) = kb_strdup(name);
    return edited;
}

static void renew(stage *s, issuing *is, const char *name)
{
    char *path = kb_format("%s/%s", is->destination, name);
    kb_text contents = {0};
    if (!is_as_in(is->destination, &is->now, name) && !is_edited(is, path, name) &&
        stage_try(s, read_from(s->dir, name, &contents)))
        is->report->written += stage_try(s, write_with_mode(path, &contents));
    kb_text_free(&contents);
    free(path);
}

/* With the folders that this leaves empty. */
static void withdraw(issuing *is, const char *name)
{
    char *path = kb_format("%s/%s", is->destination, name);
    if (!is_edited(is, path, name) && unlink(path) == 0) {
        is->report->removed++;
        for (char *slash; (slash = strrchr(path + strlen(is->destination) + 1, '/'));) {
            *slash = '\0';
            rmdir(path);
        }
    }
    free(path);
}

/* The old record may be anyone's, so its paths are not trusted. */
static void withdraw_the_rest(issuing *is)
{
    for (const char *at = kb_text_string(&is->before); (at = strchr(at, '\n'));) {
        size_t length = strcspn(++at, "\n");
        if (length <= HASH_DIGITS + 1)
            continue;
        char *name = kb_format("%.*s", (int)length - HASH_DIGITS - 1, at + HASH_DIGITS + 1);
        char *ending = kb_format(" %s\n", name);
        if (!strstr(kb_text_string(&is->now), ending) && !path_tidy(name, DEEPEST))
            withdraw(is, name);
        free(ending);
        free(name);
    }
}

void issue(stage *s, const char *destination, const char *kind, issue_report *out)
{
    *out = (issue_report){0};
    issuing is = {destination, .report = out};
    file_list files = {0};
    char *record = kb_format("%s/" RECORD, destination);
    describe(s, kind, &files, &is.now);
    if (stage_try(s, issue_check(destination, kind))) {
        out->is_reissue = read_from(destination, RECORD, &is.before) == KB_OK;
        /* Written first and last, so that a run that is cut short can be repeated. */
        if (!out->is_reissue)
            stage_try(s, write_with_mode(record, &is.now));
    }
    for (size_t i = 0; i < files.count && s->status == KB_OK; i++)
        renew(s, &is, files.names[i]);
    if (s->status == KB_OK) {
        withdraw_the_rest(&is);
        stage_try(s, write_with_mode(record, &is.now));
    }
    free(record);
    file_list_free(&files);
    kb_text_free(&is.before);
    kb_text_free(&is.now);
}
