/* A class's download, sorted into what each student or group handed in. */
#ifndef GRADER_CLASS_ROSTER_H
#define GRADER_CLASS_ROSTER_H

#include "class/import/download.h"
#include "class/import/notices.h"
#include "class/import/student_work.h"

enum { ROSTER_MAX_SUBMISSIONS = 20000 };

typedef struct {
    platform platform;
    download source;
    size_t count;
    student_work *submissions; /* by name */
} roster;

/* The arguments are download_open()'s. Free the roster either way. */
kb_status roster_open(const char *path, const char *ignored, const catalogue *all, notices *notes,
                      roster *out);
void roster_free(roster *r);

/* Adds one, with no files yet, and takes over `who`. Earlier pointers to submissions go stale. */
student_work *roster_add(roster *r, identity who);

/* Sets the key of a submission, clear of those before it. */
void roster_choose_key(roster *r, size_t index);

#endif
