/* What one student, or one group, handed in. */
#ifndef GRADER_CLASS_STUDENT_WORK_H
#define GRADER_CLASS_STUDENT_WORK_H

#include <time.h>

#include "class/import/identity.h"
#include "course/course.h"

typedef struct {
    char *entry; /* a file or folder in the download's folder; or an absolute path */
    char *file;  /* the student's own name for it; NULL for a whole student_work */
    unsigned long long serial;
} upload;

typedef struct {
    size_t member_count; /* at least 1 */
    identity *members;
    char *key; /* names its files in the output; unique, whatever the case */

    size_t upload_count;
    upload *uploads;
    size_t refusal_count;
    tree_refusal *refusals; /* of its files, when the download was unpacked */

    char *entry; /* the name in the download from which that of its feedback is made; or NULL */
    bool is_marked_late;
    bool has_time;
    time_t time;
} student_work;

void student_work_refuse(student_work *work, const char *name, const char *why);

/* Makes a folder, an archive or a file the whole of it. */
void student_work_replace_files(student_work *work, const char *path);

/* Unpacks it; `folder` is the download's. Free the result. */
hand_in student_work_open(const student_work *work, const char *folder);
void student_work_free(student_work *work);

#endif
