/* A private folder in which files are gathered before any of them reaches its destination. After
 * a failure every call does nothing, so only the outcome needs testing. Paths are relative to it.
 */
#ifndef GRADER_PUBLISH_STAGE_H
#define GRADER_PUBLISH_STAGE_H

#include "base/base.h"
#include "kb.h"

enum { STAGE_LARGEST_FILE = 64 << 20 };

typedef struct {
    char *dir;
    kb_status status; /* of the first failure */
    char *error;
} stage;

stage stage_open(void);

/* Removes the folder. Gives the first failure, and restores its message. */
kb_status stage_close(stage *s);

/* Records the status if it is the first failure. True while there has been none. */
bool stage_try(stage *s, kb_status status);

/* Makes the folders too. A file that starts with #! is executable. */
void stage_write(stage *s, const char *folder, const char *name, const kb_text *contents);
void stage_print(stage *s, const char *folder, const char *name, const char *text);
void stage_copy(stage *s, const char *folder, const char *name, const char *source);

/* Copies a file of grader/publish/templates. `fields` holds pairs of a placeholder and its text,
 * then NULL; or is NULL. */
void stage_template(stage *s, const char *folder, const char *name, const char *template,
                    const char *const *fields);

/* Packs another stage into one .zip or .tar file of this, and closes it. */
void stage_pack(stage *s, const char *folder, const char *name, stage *contents);

/* stage_write(), for any path. */
kb_status write_with_mode(const char *path, const kb_text *contents);

typedef struct {
    size_t count;
    char **names; /* relative to the folder, in order */
} file_list;

/* The regular files under a folder, at any depth. It passes over each file or folder whose own
 * name `skips`, which may be NULL. Free the list either way. */
kb_status file_list_read(const char *folder, bool (*skips)(const char *name), file_list *out);
void file_list_free(file_list *list);

/* Hidden files, and what editors leave behind. */
bool is_litter(const char *name);

/* The malloc'd path of one of kernelbook's own source files or folders; NULL, with the reason, if
 * this installation lacks it. */
char *own_source(const char *name);

void text_replace(kb_text *text, const char *old, const char *new);

#endif
