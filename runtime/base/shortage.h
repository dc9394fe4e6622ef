/* Remembers that the machine ran short of disk, memory, descriptors or processes. Code that goes on
 * after such a failure may take a file for absent, or a program for faulty. So a step whose outcome
 * matters is bracketed:
 *
 *     unsigned before = kb_shortages.count;
 *     kb_status status = step();
 *     return kb_unless_short(before, status);
 *
 * files.h and process.h note their own failures. */
#ifndef KB_BASE_SHORTAGE_H
#define KB_BASE_SHORTAGE_H

#include "base/text.h"
#include "kb.h"

typedef struct {
    unsigned count;
    kb_phrase latest;
} kb_shortage_log;

/* This thread's. */
extern _Thread_local kb_shortage_log kb_shortages;

void kb_note_shortage(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* After a call on `path` has failed: notes errno, if it tells of a shortage. */
void kb_note_errno(const char *path);

/* Like kb_fail(), but ends the message with errno's, and notes a shortage. */
kb_status kb_fail_errno(kb_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* `status`; or KB_NO_MEMORY, with the cause, if the count has moved on from `before`. */
kb_status kb_unless_short(unsigned before, kb_status status);

#endif
