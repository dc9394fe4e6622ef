/* What tree.c and unpack.c share. */
#ifndef GRADER_INTAKE_GATHER_H
#define GRADER_INTAKE_GATHER_H

#include <sys/stat.h>

#include "intake/intake.h"

/* The malloc'd "prefix/name"; just the name if the prefix is empty. */
char *tree_join(const char *prefix, const char *name);

/* KB_INVALID once there are too many. */
kb_status tree_count_entry(file_tree *tree);

/* Why an entry that is neither a file nor a folder is refused. */
const char *tree_why_special(mode_t mode);

void tree_keep(file_tree *tree, const char *name, const char *path, uint64_t size, time_t modified);

/* Makes an empty folder in the tree's scratch space, and gives its malloc'd path. */
kb_status tree_new_folder(file_tree *tree, char **out);

/* Adds one archive's files, without looking inside them. A message of KB_INVALID starts "it". */
kb_status unpack_archive(file_tree *tree, const char *path, const char *prefix, const char *folder);

/* Whether the file starts as an archive does. */
bool starts_like_archive(const char *path);

#endif
