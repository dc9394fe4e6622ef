/* Whole files and folders. A failure's message names the path and the cause. */
#ifndef KB_BASE_FILES_H
#define KB_BASE_FILES_H

#include "base/text.h"
#include "kb.h"

/* Appends a regular file. KB_NOT_FOUND if it cannot be read; KB_INVALID if it is over `limit`. */
kb_status kb_read_file(const char *path, size_t limit, kb_text *out);

/* Replaces the file atomically. */
kb_status kb_write_file(const char *path, const void *bytes, size_t size);

/* Likewise, and gives the old file the name `old_as`, which must be free, unless that is NULL.
 * After a failure the old file is where it was. */
kb_status kb_replace_file(const char *path, const void *bytes, size_t size, const char *old_as);

/* Like mkdir -p. */
kb_status kb_make_dirs(const char *path);

/* Makes a private folder under TMPDIR, and gives its malloc'd path. */
kb_status kb_make_temp_dir(char **out);

/* Like rm -rf; it never follows a link. */
void kb_remove_tree(const char *path);

/* The malloc'd folder that holds `path`; "." if it names none. */
char *kb_parent_dir(const char *path);

/* The malloc'd folder of the running program. */
char *kb_program_dir(void);

#endif
