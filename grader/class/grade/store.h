/* The results of a class: one file for each submission and exercise, replaced atomically, so that a
 * kill loses only the checks that were running. Several runs may share it. */
#ifndef GRADER_CLASS_STORE_H
#define GRADER_CLASS_STORE_H

#include "report/report.h"

typedef struct {
    char *folder;
    int locks; /* a file */
} store;

/* Under `out`, which it creates. Close it either way. */
kb_status store_open(const char *out, store *s);
void store_close(store *s);

kb_status store_put(const store *s, const char *key, uint64_t fingerprint,
                    const graded_exercise *graded);

/* False if there is none, or it is damaged. Free `out` either way. */
bool store_get(const store *s, const char *key, const char *exercise_name, uint64_t *fingerprint,
               graded_exercise *out);

/* Waits until no other process holds that name, and holds it until this one ends. */
void store_lock(const store *s, const char *name);

/* How many submissions have results. */
size_t store_count_keys(const store *s);

#endif
