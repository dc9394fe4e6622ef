#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "class/import/import.h"

void student_work_refuse(student_work *work, const char *name, const char *why)
{
    *KB_PUSH(work->refusals, work->refusal_count) = (tree_refusal){kb_strdup(name), kb_strdup(why)};
}

static void drop_files(student_work *work)
{
    for (size_t i = 0; i < work->upload_count; i++) {
        free(work->uploads[i].entry);
        free(work->uploads[i].file);
    }
    for (size_t i = 0; i < work->refusal_count; i++) {
        free(work->refusals[i].name);
        free(work->refusals[i].why);
    }
    free(work->uploads);
    free(work->refusals);
    work->uploads = NULL;
    work->refusals = NULL;
    work->upload_count = work->refusal_count = 0;
}

void student_work_replace_files(student_work *work, const char *path)
{
    drop_files(work);
    KB_PUSH(work->uploads, work->upload_count)->entry = kb_strdup(path);
}

static void add_upload(hand_in *files, const upload *part, const char *folder, bool is_alone)
{
    char *path =
        *part->entry == '/' ? kb_strdup(part->entry) : kb_format("%s/%s", folder, part->entry);
    hand_in_add(files, path, part->file);
    char *failure = files->failure;
    if (files->status == KB_INVALID && !is_alone) {
        /* One damaged upload must not hide the others. */
        const char *why = strstr(failure, "refused: ");
        file_tree_refuse(&files->tree, part->file ? part->file : basename(path),
                         why ? why + strlen("refused: ") : failure);
        *files = (hand_in){files->tree};
    } else if (failure && kb_starts_with(failure, path)) {
        /* The path may be a temporary one, and is none of the student's business. */
        files->failure = kb_format("the submission%s", failure + strlen(path));
    }
    if (failure != files->failure)
        free(failure);
    free(path);
}

/* Makes every exercise `not-checked`. */
static void mark_not_checked(hand_in *files, const char *name, const char *why)
{
    if (files->status != KB_OK)
        return;
    files->status = KB_DEVICE_ERROR;
    files->failure = kb_format("the download's copy of \"%s\" is of no use: %s", name, why);
}

/* Damage to the download, its password and its permissions are not the student's doing. */
static void look_for_our_faults(const student_work *work, hand_in *files)
{
    for (const tree_refusal *r = work->refusals; r != work->refusals + work->refusal_count; r++) {
        if (kb_starts_with(r->why, "it cannot be") || kb_starts_with(r->why, "it is locked"))
            mark_not_checked(files, r->name, r->why);
        else
            file_tree_refuse(&files->tree, r->name, r->why);
    }
    const file_tree *tree = &files->tree;
    for (size_t i = 0; i < tree->refusal_count; i++)
        if (kb_starts_with(tree->refusals[i].why, "it cannot be read"))
            mark_not_checked(files, tree->refusals[i].name, tree->refusals[i].why);
    for (size_t i = 0; i < tree->file_count; i++)
        if (name_extension(tree->files[i].name) && access(tree->files[i].path, R_OK) != 0)
            mark_not_checked(files, tree->files[i].name, strerror(errno));
}

hand_in student_work_open(const student_work *work, const char *folder)
{
    hand_in files = {0};
    for (size_t i = 0; i < work->upload_count; i++)
        add_upload(&files, &work->uploads[i], folder, work->upload_count == 1);
    look_for_our_faults(work, &files);
    return files;
}

void student_work_free(student_work *work)
{
    for (size_t i = 0; i < work->member_count; i++)
        identity_free(&work->members[i]);
    drop_files(work);
    free(work->members);
    free(work->key);
    free(work->entry);
}
