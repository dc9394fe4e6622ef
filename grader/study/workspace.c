#include "study/workspace.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "intake/intake.h"

#define STATE_DIR ".kernelbook"

static bool exists(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0;
}

static bool is_workspace(const char *dir)
{
    char *marker = kb_format("%s/" STATE_DIR "/format", dir);
    bool found = exists(marker);
    free(marker);
    return found;
}

static char *enclosing_workspace(const char *cwd)
{
    char *dir = kb_strdup(cwd);
    while (dir[0] && !is_workspace(dir)) {
        char *slash = strrchr(dir, '/');
        *(slash ? slash : dir) = '\0';
    }
    if (dir[0])
        return dir;
    free(dir);
    return NULL;
}

char *path_from_here(const char *path)
{
    char *cwd = getcwd(NULL, 0);
    size_t length = cwd ? strlen(cwd) : 0;
    if (cwd && strncmp(path, cwd, length) == 0 && (path[length] == '/' || !path[length]))
        path = path[length] ? path + length + 1 : ".";
    free(cwd);
    return kb_strdup(path);
}

double saved_at(const char *path)
{
    struct stat info;
    if (!path || stat(path, &info) != 0)
        return 0;
    return (double)info.st_mtim.tv_sec + (double)info.st_mtim.tv_nsec / 1e9;
}

kb_status workspace_open(const char *tree, workspace *out)
{
    const char *chosen = getenv("KB_WORKSPACE");
    if (chosen && chosen[0])
        return workspace_open_at(chosen, out);
    char *cwd = getcwd(NULL, 0), *enclosing = cwd ? enclosing_workspace(cwd) : NULL;
    char *usual = kb_format("%s/work", tree), *makefile = kb_format("%s/Makefile", tree);
    char *dir = path_from_here(enclosing ? enclosing : usual);
    kb_status status = workspace_open_at(dir, out);
    /* An installed tree is no place for a learner's files. */
    out->needs_init = !out->exists && !exists(makefile);
    free(dir);
    free(makefile);
    free(usual);
    free(enclosing);
    free(cwd);
    return status;
}

kb_status workspace_open_at(const char *dir, workspace *out)
{
    *out = (workspace){.dir = kb_strdup(dir)};
    for (size_t end = strlen(dir); end > 1 && dir[end - 1] == '/'; end--)
        out->dir[end - 1] = '\0';
    out->state_dir = kb_format("%s/" STATE_DIR, out->dir);

    char *marker = kb_format("%s/format", out->state_dir);
    kb_text text = {0};
    out->exists = kb_read_file(marker, 64, &text) == KB_OK;
    long format = strtol(kb_text_string(&text), NULL, 10);
    kb_text_free(&text);
    free(marker);
    if (format > WORKSPACE_FORMAT)
        return kb_fail(KB_UNSUPPORTED,
                       "the workspace %s has format %ld, but this kernelbook reads only up to %d; "
                       "update kernelbook",
                       out->dir, format, WORKSPACE_FORMAT);
    return KB_OK;
}

void workspace_close(workspace *space)
{
    free(space->dir);
    free(space->state_dir);
    *space = (workspace){0};
}

char *workspace_file(const workspace *space, const exercise *ex, const char *extension)
{
    const char *stem = strcmp(extension, "md") == 0 ? "README" : ex->name;
    return kb_format("%s/%s/%s/%s.%s", space->dir, ex->chapter, ex->name, stem, extension);
}

/* A copy of what was handed out tells an old starter from an edit once the starter changes. */
static char *original_file(const workspace *space, const exercise *ex, const char *extension)
{
    return kb_format("%s/originals/%s.%s.orig", space->state_dir, ex->name, extension);
}

static bool holds(const char *path, const kb_text *contents)
{
    kb_text text = {0};
    bool same = kb_read_file(path, KB_MAX_SOURCE_SIZE, &text) == KB_OK &&
                text.length == contents->length &&
                memcmp(kb_text_string(&text), kb_text_string(contents), text.length) == 0;
    kb_text_free(&text);
    return same;
}

static bool same_contents(const char *path, const char *other)
{
    kb_text text = {0};
    bool same = kb_read_file(path, KB_MAX_SOURCE_SIZE, &text) == KB_OK && holds(other, &text);
    kb_text_free(&text);
    return same;
}

bool workspace_is_edited(const workspace *space, const exercise *ex, const char *extension)
{
    char *path = workspace_file(space, ex, extension);
    char *original = original_file(space, ex, extension);
    char *starter = exercise_starter(ex, extension);
    bool edited = starter && exists(path) && !source_files_match(path, starter) &&
                  !source_files_match(path, original);
    free(starter);
    free(original);
    free(path);
    return edited;
}

static kb_status make_parent(const char *path)
{
    char *folder = kb_parent_dir(path);
    kb_status status = kb_make_dirs(folder);
    free(folder);
    return status;
}

static kb_status write_with_folders(const char *path, const kb_text *contents)
{
    KB_TRY(make_parent(path));
    return kb_write_file(path, kb_text_string(contents), contents->length);
}

bool workspace_has_edits(const workspace *space, const exercise *ex)
{
    return workspace_is_edited(space, ex, "cl") || workspace_is_edited(space, ex, "cu") ||
           workspace_is_edited(space, ex, "c");
}

/* An editor that saves by renaming leaves the name free for a moment, so this never replaces. */
static kb_status add_if_missing(const char *path, const kb_text *contents)
{
    KB_TRY(make_parent(path));
    FILE *file = fopen(path, "wxe");
    if (!file && errno == EEXIST)
        return KB_OK;
    size_t written = file ? fwrite(kb_text_string(contents), 1, contents->length, file) : 0;
    if (file && fclose(file) == 0 && written == contents->length)
        return KB_OK;
    kb_status status = kb_fail_errno(KB_NOT_FOUND, "cannot write %s", path);
    if (file)
        unlink(path);
    return status;
}

static kb_status add_or_renew(const char *path, const char *original, const kb_text *contents)
{
    bool is_renewed = !holds(original, contents);
    if (!exists(path))
        KB_TRY(add_if_missing(path, contents));
    else if (is_renewed && same_contents(path, original))
        KB_TRY(write_with_folders(path, contents));
    return is_renewed && holds(path, contents) ? write_with_folders(original, contents) : KB_OK;
}

static kb_status hand_out(const workspace *space, const exercise *ex, const char *extension,
                          const kb_text *contents)
{
    char *path = workspace_file(space, ex, extension);
    char *original = original_file(space, ex, extension);
    kb_status status = add_or_renew(path, original, contents);
    free(original);
    free(path);
    return status;
}

kb_status workspace_offer(const workspace *space, const char *name, const char *text, bool *is_ours)
{
    kb_text contents = {.data = (char *)text, .length = strlen(text)};
    char *path = kb_format("%s/%s", space->dir, name);
    char *original = kb_format("%s/originals/workspace/%s.orig", space->state_dir, name);
    kb_status status = add_or_renew(path, original, &contents);
    *is_ours = holds(path, &contents);
    free(original);
    free(path);
    return status;
}

static kb_status hand_out_starter(const workspace *space, const exercise *ex, const char *extension)
{
    char *starter = exercise_starter(ex, extension);
    if (!starter)
        return KB_OK;
    kb_text contents = {0};
    kb_status status = kb_read_file(starter, KB_MAX_SOURCE_SIZE, &contents);
    if (status == KB_OK)
        status = hand_out(space, ex, extension, &contents);
    kb_text_free(&contents);
    free(starter);
    return status;
}

static kb_status hand_out_task(const workspace *space, const exercise *ex)
{
    char *task = exercise_in_words(ex, exercise_task(ex), track_for_exercise(space, ex));
    if (!task)
        return KB_OK;
    kb_status status = hand_out(space, ex, "md", &(kb_text){.data = task, .length = strlen(task)});
    free(task);
    return status;
}

static kb_status create_if_absent(workspace *space)
{
    if (space->exists)
        return KB_OK;
    if (space->needs_init)
        return kb_fail(KB_NOT_FOUND, "you are not in a workspace; go to yours, or make one with "
                                     "`kernelbook init DIR`");
    char *marker = kb_format("%s/format", space->state_dir);
    kb_text text = {0};
    kb_text_printf(&text, "%d\n", WORKSPACE_FORMAT);
    kb_status status = write_with_folders(marker, &text);
    space->exists = status == KB_OK;
    kb_text_free(&text);
    free(marker);
    return status;
}

kb_status workspace_top_up(workspace *space, const exercise *ex)
{
    KB_TRY(create_if_absent(space));
    KB_TRY(hand_out_task(space, ex));
    KB_TRY(hand_out_starter(space, ex, "cl"));
    KB_TRY(hand_out_starter(space, ex, "cu"));
    return hand_out_starter(space, ex, "c");
}

static kb_status replace_with_starter(const char *path, const char *starter, char **kept)
{
    char *name = NULL;
    for (unsigned number = 1; !name || exists(name); number++) {
        free(name);
        name = kb_format("%s.kept-%u", path, number);
    }
    kb_text text = {0};
    bool is_replaced = kb_read_file(starter, KB_MAX_SOURCE_SIZE, &text) == KB_OK &&
                       kb_replace_file(path, kb_text_string(&text), text.length, name) == KB_OK;
    kb_text_free(&text);
    if (is_replaced) {
        *kept = name;
        return KB_OK;
    }
    free(name);
    return kb_fail(KB_NOT_FOUND, "%s. It was not reset, and still holds your work",
                   kb_last_error());
}

kb_status workspace_reset(workspace *space, const exercise *ex, const char *extension, char **kept)
{
    *kept = NULL;
    unsigned shortages = kb_shortages.count;
    bool is_edited = workspace_is_edited(space, ex, extension);
    KB_TRY(kb_unless_short(shortages, KB_OK));
    char *path = workspace_file(space, ex, extension), *starter = exercise_starter(ex, extension);
    kb_status status = is_edited && starter ? replace_with_starter(path, starter, kept) : KB_OK;
    free(starter);
    free(path);
    return status == KB_OK ? workspace_top_up(space, ex) : status;
}
