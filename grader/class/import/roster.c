#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/import/download.h"
#include "class/import/import.h"

student_work *roster_add(roster *r, identity who)
{
    student_work *work = KB_PUSH(r->submissions, r->count);
    *KB_PUSH(work->members, work->member_count) = who;
    return work;
}

/* Takes over `who`. */
static student_work *submission_of(roster *r, identity who, const char *entry)
{
    for (size_t i = r->count; i-- > 0;) {
        const identity *known = r->submissions[i].members;
        if (strcmp(known->id, who.id) == 0 && strcmp(known->name, who.name) == 0) {
            identity_free(&who);
            return &r->submissions[i];
        }
    }
    student_work *work = roster_add(r, who);
    work->entry = kb_strdup(entry);
    return work;
}

/* Without ".zip" or ".tar.gz". */
static char *stem_of(const char *archive)
{
    char *stem = kb_strdup(archive), *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    dot = strrchr(stem, '.');
    if (dot && strcasecmp(dot, ".tar") == 0)
        *dot = '\0';
    return stem;
}

static bool read_name(const roster *r, const char *name, entry_type type, entry_name *out)
{
    if (entry_name_of_moodle(name, out) ||
        (r->platform == PLATFORM_CANVAS && entry_name_of_canvas(name, out)))
        return true;
    if (type == ENTRY_FILE)
        return false;
    char *label = type == ENTRY_ARCHIVE ? stem_of(name) : kb_strdup(name);
    bool is_nameless = r->platform == PLATFORM_GRADESCOPE && entry_is_of_gradescope(name);
    *out = (entry_name){.who = identity_of(label, is_nameless ? "" : label, ""), .file = ""};
    free(label);
    return true;
}

/* Canvas shows feedback under the name of the upload that it answers, so a source suits it best. */
static void add_upload(student_work *work, const download_entry *entry, const entry_name *name,
                       notices *notes)
{
    if (work->upload_count == 0 || (name_extension(entry->name) && !name_extension(work->entry))) {
        free(work->entry);
        work->entry = kb_strdup(entry->name);
    }
    upload *slot = NULL;
    for (size_t i = 0; name->serial && i < work->upload_count; i++)
        if (work->uploads[i].file && strcmp(work->uploads[i].file, name->file) == 0)
            slot = &work->uploads[i];
    if (slot) {
        notices_add(notes, NOTICE_GUESS, work->members,
                    "two uploads are named %s; the later one was used", name->file);
        if (slot->serial > name->serial)
            return;
        free(slot->entry);
        free(slot->file);
    } else {
        slot = KB_PUSH(work->uploads, work->upload_count);
    }
    *slot = (upload){kb_strdup(entry->on_disk), *name->file ? kb_strdup(name->file) : NULL,
                     name->serial};
}

/* A hidden folder is a student's if a platform named it, or if it holds source code. */
static bool is_a_tools_folder(const roster *r, const download_entry *entry)
{
    entry_name name = {0};
    if (*entry->name != '.' || entry->type != ENTRY_FOLDER)
        return false;
    bool is_students = entry_name_of_moodle(entry->name, &name);
    identity_free(&name.who);
    char *path = kb_format("%s/%s", r->folder, entry->on_disk);
    file_tree tree = {.limits = DOWNLOAD_LIMITS};
    file_tree_add(&tree, path, NULL);
    for (const tree_file *file = tree.files; file != tree.files + tree.file_count; file++)
        is_students |= name_extension(file->name) || path_names_archive(file->name);
    file_tree_free(&tree);
    free(path);
    return !is_students;
}

static void sort_entry(roster *r, const download_entry *entry, notices *notes)
{
    entry_name name;
    if (is_a_tools_folder(r, entry) || !read_name(r, entry->name, entry->type, &name)) {
        if (strcmp(entry->name, GRADESCOPE_METADATA) != 0)
            notices_add(notes, NOTICE_DOWNLOAD, NULL, "%s belongs to no student, and was left out",
                        entry->name);
        return;
    }
    student_work *work = submission_of(r, name.who, entry->name);
    work->is_marked_late |= name.is_late;
    if (name.is_typed)
        notices_add(notes, NOTICE_DOWNLOAD, work->members,
                    "%s is text or a link, not an upload, and was not graded", entry->name);
    else if (entry->type == ENTRY_SPECIAL)
        student_work_refuse(work, *name.file ? name.file : entry->name,
                            "it is a link or a special file");
    else
        add_upload(work, entry, &name, notes);
}

/* Its student stays on the roster, even if nothing else is theirs. */
static void sort_refusal(roster *r, const char *entry, const char *why, notices *notes)
{
    const char *slash = strchr(entry, '/');
    char *top = kb_format("%.*s", (int)strcspn(entry, "/"), entry);
    entry_type type = slash ? ENTRY_FOLDER : path_names_archive(top) ? ENTRY_ARCHIVE : ENTRY_FILE;
    entry_name name;
    if (*top && *top != '.' && read_name(r, top, type, &name)) {
        student_work *work = submission_of(r, name.who, top);
        work->is_marked_late |= name.is_late;
        student_work_refuse(work, slash ? slash + 1 : *name.file ? name.file : top, why);
    } else {
        notices_add(notes, NOTICE_DOWNLOAD, NULL, "%s was refused: %s", entry, why);
    }
    free(top);
}

static int by_student(const void *left, const void *right)
{
    const student_work *a = left, *b = right;
    int order = strcasecmp(a->members->name, b->members->name);
    order = order ? order : strverscmp(a->members->id, b->members->id);
    return order ? order : strverscmp(a->entry, b->entry);
}

static bool is_key_taken(const char *key, const void *context)
{
    const roster *r = context;
    for (size_t i = 0; i < r->count && r->submissions[i].key; i++)
        if (strcasecmp(r->submissions[i].key, key) == 0)
            return true;
    return false;
}

void roster_choose_key(roster *r, size_t index)
{
    r->submissions[index].key = identity_file_name(r->submissions[index].members, is_key_taken, r);
}

kb_status roster_open(const char *path, const char *ignored, const catalogue *all, notices *notes,
                      roster *out)
{
    *out = (roster){0};
    download source;
    const file_tree *archives = &out->archives;
    kb_status status = download_open(path, ignored, all, &out->archives, &source);
    if (status == KB_OK) {
        out->platform = source.platform;
        out->folder = kb_strdup(source.folder);
        for (size_t i = 0; i < source.count && out->count <= ROSTER_MAX_SUBMISSIONS; i++)
            sort_entry(out, &source.entries[i], notes);
        for (size_t i = 0; i < archives->refusal_count && out->count <= ROSTER_MAX_SUBMISSIONS; i++)
            sort_refusal(out, archives->refusals[i].name, archives->refusals[i].why, notes);
    }
    download_free(&source);
    KB_TRY(status);
    if (out->count == 0)
        return kb_fail(KB_INVALID, "%s holds no submissions", path);
    if (out->count > ROSTER_MAX_SUBMISSIONS)
        return kb_fail(KB_INVALID, "%s holds over %d submissions", path, ROSTER_MAX_SUBMISSIONS);
    if (out->platform == PLATFORM_GRADESCOPE)
        gradescope_read_metadata(out, notes);
    qsort(out->submissions, out->count, sizeof *out->submissions, by_student);
    for (size_t i = 0; i < out->count; i++)
        roster_choose_key(out, i);
    return KB_OK;
}

void roster_free(roster *r)
{
    for (size_t i = 0; i < r->count; i++)
        student_work_free(&r->submissions[i]);
    free(r->submissions);
    free(r->folder);
    file_tree_free(&r->archives);
}
