/* What a teacher should look at, gathered while a class is graded. */
#ifndef GRADER_CLASS_NOTICES_H
#define GRADER_CLASS_NOTICES_H

#include "class/import/identity.h"
#include "kb.h"

/* The most pressing first. */
typedef enum {
    NOTICE_NOT_CHECKED,
    NOTICE_NOT_GRADED,
    NOTICE_DOWNLOAD,
    NOTICE_FILES,
    NOTICE_GRADEBOOK,
    NOTICE_ABSENT,
    NOTICE_LATE_UNKNOWN,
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

/* How many need deciding. */
size_t notices_pressing(const notices *all);
void notices_free(notices *all);

const char *notice_title(notice_topic topic);

/* What was done about such things, and what the teacher can do. */
const char *notice_advice(notice_topic topic);

#endif
