/* Finds the folder of a download in which the students lie, inside any archives and wrappers. */
#ifndef GRADER_CLASS_DOWNLOAD_H
#define GRADER_CLASS_DOWNLOAD_H

#include "class/import/import.h"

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
} download;

/* The arguments are roster_open()'s. Free the download either way, and the archives after it. */
kb_status download_open(const char *path, const char *ignored, const catalogue *all,
                        file_tree *archives, download *out);
void download_free(download *d);

/* Reads who made each submission, and when. Until then they are named after their folders. */
void gradescope_read_metadata(roster *r, notices *notes);

#endif
