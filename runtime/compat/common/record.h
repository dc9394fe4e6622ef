/* The file through which doors, in any number of processes, tell whoever started them what
 * happened. Both ends are of one build, but the reader trusts nothing in it. */
#ifndef KB_COMPAT_COMMON_RECORD_H
#define KB_COMPAT_COMMON_RECORD_H

#include "compat/common/common.h"

typedef enum {
    KB_ENTRY_OPENED, /* a door has opened its device; no contents */
    KB_ENTRY_NOTE,   /* a kb_compat_note */
    KB_ENTRY_SOURCE, /* a name, a NUL and the text */
    KB_ENTRY_COST,   /* a kb_launch_cost, of a kernel's slowest launch so far */
    KB_ENTRY_LAUNCH, /* a kb_compat_launches, to be added to that kernel's */
} kb_entry_kind;

typedef struct {
    char kernel[128];
    size_t count;
    double microseconds; /* in all */
} kb_compat_launches;

/* Does nothing unless KB_COMPAT_RECORD is set. */
void kb_record_append(kb_entry_kind kind, const void *contents, size_t size);

typedef struct {
    kb_compat_launches launches;
    kb_launch_cost slowest;
} kb_record_kernel;

typedef struct {
    char *name, *text;
} kb_record_source;

typedef struct {
    bool was_opened;
    size_t note_count, kernel_count, source_count;
    kb_compat_note *notes;
    kb_record_kernel *kernels; /* in the order of their first launches */
    kb_record_source *sources;
} kb_record;

/* Reads as far as the file makes sense. One that is missing is empty. */
kb_record kb_record_read(const char *path);
size_t kb_record_count(const kb_record *record, kb_compat_level level);
void kb_record_free(kb_record *record);

#endif
