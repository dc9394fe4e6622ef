/* What each language calls the parts of a GPU. */
#ifndef KB_DIAGNOSTIC_VOCABULARY_H
#define KB_DIAGNOSTIC_VOCABULARY_H

#include "kb.h"

/* Each noun takes "a", and a plain "s" for its plural. */
typedef struct {
    const char *group, *Group;   /* "block" or "group"; capitalised, to start a sentence */
    const char *shared, *Shared; /* "shared" or "local", as in "shared memory" */
    const char *unit;            /* "multiprocessor" or "compute unit" */
    const char *qualifier;       /* "__shared__" or "__local" */
    const char *barrier;         /* "__syncthreads()" or "barrier()" */
} kb_vocabulary;

/* CUDA's words for KB_CUDA, and OpenCL's otherwise. */
const kb_vocabulary *kb_words(kb_language language);

/* A malloc'd copy of our own text, with each {group}, {Shared} and so on filled in. NULL stays. */
char *kb_in_words_of(kb_language language, const char *template);

#endif
