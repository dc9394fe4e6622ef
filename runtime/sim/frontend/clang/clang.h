/* Runs clang so that it accepts what nvcc does.
 *
 * A source is first compiled as it is, and a file of kernels with our small stand-ins for the C and
 * C++ libraries, which is quick. Only if that fails does attempts.c try again, with the real
 * libraries or with the source mended. What still fails is the source's fault, unless lacking.c
 * finds that it is ours. */
#ifndef KB_SIM_FRONTEND_CLANG_CLANG_H
#define KB_SIM_FRONTEND_CLANG_CLANG_H

#include "base/base.h"
#include "diagnostic/diagnostic.h"
#include "sim/frontend/llvm/protocol.h"

typedef enum {
    CLANG_OPENCL,  /* a file of kernels, to bitcode */
    CLANG_CUDA,    /* likewise */
    CLANG_PROGRAM, /* the kernels of a whole program's .cu file, to bitcode */
    CLANG_OBJECT,  /* the host code of any file of a program; the flags say where to */
} clang_task;

typedef struct {
    clang_task task;
    const char *name; /* as messages show it; clang reads a program's file itself */
    const char *const *flags;
    size_t flag_count;
    kb_text source; /* of a file of kernels */
} clang_request;

/* Messages go to standard error. */
lower_exit clang_compile(const clang_request *request, kb_text *bitcode);

/* The variable KB_CLANG, else the clang that was found at build time. */
const char *clang_path(void);

/* ---- Within this folder ---- */

typedef struct {
    char **words; /* ends with NULL */
    size_t count;
} word_list;

void words_add(word_list *list, char *word); /* takes it over */
void words_add_split(word_list *list, const char *words);
void words_free(word_list *list);

typedef struct {
    char *name; /* as clang's messages have it */
    kb_text text;
    bool is_mended;
} source_text;

/* How the next attempt is made, and how the last one ended. */
typedef struct {
    const clang_request *request;
    char *home; /* the folder of kb-lower, lang/ and cudart/ */
    bool has_libraries, is_cxx20;
    word_list extra_flags;
    source_text *sources; /* the first is the file itself */
    size_t source_count;

    kb_process_result result;
    kb_log log;
    const kb_log_entry *error; /* the first; NULL if there is none */
    bool ran_out;              /* of time or memory */
} clang_job;

bool job_is_kernel_file(const clang_job *job);
unsigned job_cpu_seconds(const clang_job *job);
enum { CLANG_MEMORY_MIB = 1024 };

/* False, after saying why, if clang could not be started. */
bool job_run(clang_job *job);

/* The text of a file that a message names. NULL if it is one of our headers, or cannot be read. */
source_text *job_source(clang_job *job, const char *name);

/* Edits the sources where the last attempt's errors are only clang's. False if there is nothing. */
bool mend_sources(clang_job *job);

/* Whether nvcc would not have given the first error, and then what we lack. `lacking_header` is one
 * that the source included, and that was left empty; or NULL. */
bool is_our_lack(const clang_job *job, const char *lacking_header, kb_phrase *what);

typedef enum { CXX_LIBRARY_WORKS, CXX_LIBRARY_CHOSEN, CXX_LIBRARY_MISSING } cxx_library;

/* If clang cannot use the C++ library that it picks, adds the flags for one that it can. */
cxx_library choose_cxx_library(word_list *flags);

#endif
