/* How like a shipped solution a student's source is. It reads text, so it never touches a score. */
#ifndef GRADER_CLASS_LIKENESS_H
#define GRADER_CLASS_LIKENESS_H

#include "exercise/exercise.h"

/* Sorted, distinct hashes of overlapping runs. */
typedef struct {
    size_t count;
    uint64_t *hashes;
} run_set;

typedef struct {
    char *name;             /* "add.cu" or "others/naive.cu" */
    run_set code, comments; /* less what the student was given */
} shipped_file;

typedef struct {
    size_t count;
    shipped_file *files;
} shipped_files;

typedef struct {
    unsigned short file; /* among the shipped ones */
    unsigned char
        code_percent;  /* of that file's code, whatever the names; 0 if it is not telling */
    bool has_comments; /* words from its comments */
} likeness;

/* An exercise's solutions and other right answers. */
shipped_files shipped_files_read(const exercise *ex);
void shipped_files_free(shipped_files *shipped);

/* Raises `best` to the source's likeness, if that is worth a teacher's look. */
void likeness_weigh(const shipped_files *shipped, const char *source, likeness *best);

#endif
