/* Turns a platform's download into a roster: who handed in, which files, and when. Start with
 * roster_open(); student_work_open() then unpacks one submission. What a teacher should look at
 * goes into the notices, here and in every later part. */
#ifndef GRADER_CLASS_IMPORT_IMPORT_H
#define GRADER_CLASS_IMPORT_IMPORT_H

#include "course/course.h"

#define NO_INDEX SIZE_MAX

#define DIGITS "0123456789"

/* Who a student is, as a download or a gradebook spells it. */
typedef struct {
    char *name, *id, *email; /* malloc'd; "" where unknown */
} identity;

identity identity_of(const char *name, const char *id, const char *email);
void identity_free(identity *who);

/* "name (id)", malloc'd. */
char *identity_label(const identity *who);

typedef bool name_test(const char *name, const void *context);

/* A malloc'd name for the student's files that needs no quoting: "Student_07-4107", and then "~2"
 * and so on while it is taken. */
char *identity_file_name(const identity *who, name_test *is_taken, const void *context);

/* The name in lower case, without accents, spaces or punctuation; malloc'd. */
char *fold_name(const char *name);

/* Ignores case, and the zeros that a spreadsheet drops or adds. "" equals nothing. */
bool is_same_id(const char *a, const char *b);

bool is_all_digits(const char *text);

/* What a teacher should look at; the most pressing first. */
typedef enum {
    NOTICE_NOT_CHECKED,
    NOTICE_NOT_GRADED,
    NOTICE_NOT_MARKED,
    NOTICE_DOWNLOAD,
    NOTICE_FILES,
    NOTICE_UNUSED_ROW,
    NOTICE_GRADEBOOK,
    NOTICE_ABSENT,
    NOTICE_LATE_UNKNOWN,
    NOTICE_NEAR_MISS,
    NOTICE_SAME,
    NOTICE_COPY,
    NOTICE_UNCONFINED,
    NOTICE_FOR_THE_RECORD, /* from here on, nothing needs deciding */
    NOTICE_LATE = NOTICE_FOR_THE_RECORD,
    NOTICE_ADJUSTED,
    NOTICE_GUESS,
    NOTICE_TOPICS,
} notice_topic;

typedef struct {
    notice_topic topic;
    char *who; /* NULL if it is about no one student */
    char *text;
} notice;

typedef struct {
    size_t count, by_topic[NOTICE_TOPICS];
    notice *items;
} notices;

/* `who` may be NULL. */
void notices_add(notices *all, notice_topic topic, const identity *who, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Those so far that are about one identity come to be about the other. */
void notices_rename(notices *all, const identity *from, const identity *to);

/* How many need deciding. */
size_t notices_pressing(const notices *all);
void notices_free(notices *all);

const char *notice_title(notice_topic topic);

/* What was done about such things, and what the teacher can do. */
const char *notice_advice(notice_topic topic);

#define GRADESCOPE_METADATA "submission_metadata.yml"

typedef enum { PLATFORM_FOLDERS, PLATFORM_CANVAS, PLATFORM_MOODLE, PLATFORM_GRADESCOPE } platform;

/* "Canvas" and so on. */
const char *platform_name(platform value);

/* What the name of a file or folder at the top of a download says about it. */
typedef struct {
    identity who;
    const char *file; /* the student's own name for it: the end of the entry's; "" for a folder */
    bool is_late;
    bool is_typed;             /* text or a link entered on the platform, and not an upload */
    unsigned long long serial; /* Canvas numbers uploads in order */
} entry_name;

/* Each gives false if the name is not of that platform's form. Else free `out->who`. */
bool entry_name_of_canvas(const char *name, entry_name *out);
bool entry_name_of_moodle(const char *name, entry_name *out);
bool entry_is_of_gradescope(const char *name);

typedef struct {
    char *entry; /* a file or folder in the download's folder; or an absolute path */
    char *file;  /* the student's own name for it; NULL for a whole student_work */
    unsigned long long serial;
} upload;

/* What one student, or one group, handed in. */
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

enum { ROSTER_MAX_SUBMISSIONS = 20000 };

typedef struct {
    platform platform;
    char *folder;       /* in which the students' files lie */
    file_tree archives; /* owns what was unpacked */
    size_t count;
    student_work *submissions; /* by name */
} roster;

/* `path` is a folder or an archive. `ignored` is a folder that is no student's, or NULL.
 * KB_INVALID if there is no class in it. Free the roster either way. */
kb_status roster_open(const char *path, const char *ignored, const catalogue *all, notices *notes,
                      roster *out);
void roster_free(roster *r);

/* Adds one, with no files yet, and takes over `who`. Earlier pointers to submissions go stale. */
student_work *roster_add(roster *r, identity who);

/* Sets the key of a submission, clear of those before it. */
void roster_choose_key(roster *r, size_t index);

#endif
