/* Fills in chosen_files from files that are not where, or named as, the exercise's own would be. */
#ifndef GRADER_STUDY_GIVEN_FILES_H
#define GRADER_STUDY_GIVEN_FILES_H

#include "study/chosen_files.h"

/* A FILE argument: a source file, or a folder or an archive to search. */
kb_status take_argument(const study_book *book, const char *path, chosen_files *files);

/* Where a file of the workspace is unedited, takes work that was saved beside it under a name such
 * as "add (1).cu". Gives the languages in which it found a kernel. */
unsigned take_renamed_work(const study_book *book, chosen_files *files);

/* "lab.zip/add.cu" for a file that was unpacked; else the path itself, which may be NULL. */
const char *shown_path(const chosen_files *files, const char *path);

#endif
