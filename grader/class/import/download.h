/* Finds the folder of a download in which the students lie, inside any archives and wrappers. */
#ifndef GRADER_CLASS_DOWNLOAD_H
#define GRADER_CLASS_DOWNLOAD_H

#include "class/import/entry_name.h"
#include "exercise/exercise.h"
#include "intake/intake.h"

typedef enum { ENTRY_FOLDER, ENTRY_ARCHIVE, ENTRY_FILE, ENTRY_SPECIAL } entry_type;

typedef struct {
    char *on_disk, *name; /* the second is UTF-8 */
    entry_type type;
} download_entry;

typedef struct {
    char *folder;
    platform platform;
    size_t count;
    download_entry *entries; /* by name, without litter */
    file_tree archives;      /* owns what was unpacked; its refusals are named from `folder` on */
} download;

/* `path` is a folder or an archive. `ignored` is a folder that is no student's, or NULL.
 * KB_INVALID if there is no class in it. Free it either way. */
kb_status download_open(const char *path, const char *ignored, const catalogue *all, download *out);

/* Frees the entries, and keeps the files. */
void download_forget_entries(download *d);
void download_free(download *d);

#endif
