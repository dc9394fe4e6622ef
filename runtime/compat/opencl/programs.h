/* Programs and kernels. */
#ifndef KB_COMPAT_OPENCL_PROGRAMS_H
#define KB_COMPAT_OPENCL_PROGRAMS_H

#include "compat/opencl/commands.h"

/* ---- options.c ---- */

typedef struct {
    kb_text defines, undefines; /* directives, to go before and after the source */
    size_t folder_count;
    char **folders;
    bool hides_warnings, fails_on_warnings, has_single_constants, makes_library;
    bool is_past_1_2; /* -cl-std asks for a later language */
} icd_options;

/* False, with the cause in *problem, if one is not valid. Free them either way. */
bool icd_read_options(const char *text, icd_options *out, kb_phrase *problem);
void icd_free_options(icd_options *options);

/* ---- units.c ---- */

typedef struct {
    char *name; /* as the #include has it */
    char *path, *text;
} icd_header;

/* A source with all that compiling it takes. Its headers are gathered as it is first compiled. */
typedef struct {
    char *source, *options;
    size_t header_count;
    icd_header *headers;
} icd_unit;

typedef struct {
    size_t count;
    icd_unit *items;
} icd_units;

/* Each of these copies its arguments. */
icd_unit *icd_add_unit(icd_units *units, const char *source, const char *options);
const icd_header *icd_add_header(icd_unit *unit, const char *name, const char *path,
                                 const char *text);
void icd_copy_units(icd_units *to, const icd_units *from);
void icd_free_units(icd_units *units);

/* A program's binary is its units, so it is independent of the simulator's bytecode. */
void icd_write_binary(const icd_units *units, cl_uint type, kb_text *out);
bool icd_read_binary(const char *bytes, size_t size, icd_units *units, cl_uint *type);

/* ---- origins.c and search.c ---- */

typedef struct {
    size_t count;
    char **paths;
    size_t named_count; /* the first so many are the program's own, or on its command line */
} icd_candidates;

/* The files in which a source that was given at `site` may have been written. */
icd_candidates icd_find_candidates(icd_site *site);
void icd_free_candidates(icd_candidates *candidates);

typedef struct {
    const char *file;
    unsigned line, column; /* the column counts from 0 */
} icd_origin;

/* For each byte of the source, where it was written; the file is NULL if that was not found. The
 * array is malloc'd, and the names are never freed. */
icd_origin *icd_find_origins(const char *source, icd_site *site);

/* ---- expand.c ---- */

/* Appends the unit's source with its headers in place, and with #line directives that lead back to
 * where it was written. */
void icd_expand(icd_unit *unit, const icd_options *options, icd_site *site, kb_text *out);

/* ---- programs.c and build.c ---- */

struct _cl_program {
    icd_object object;
    char *source; /* NULL if it came from a binary or a link */
    icd_units units;
    cl_uint binary_type;
    cl_int status;
    bool has_errors; /* the log holds errors that are the source's fault */
    char *options, *log;
    kb_program *built; /* NULL unless it is an executable */
    size_t kernel_count;
};

cl_program icd_new_program(cl_context context);

/* Fails unless the program has been built. */
cl_int icd_check_built(cl_program program);
cl_uint icd_count_kernels(cl_program built);

/* ---- kernels.c ---- */

typedef struct {
    bool is_set;
    bool was_blamed; /* an attempt to set it got a finding, so the launch need not explain */
    size_t size;
    char *bytes; /* of a value */
    /* A kernel does not keep its buffers alive, so the handle may come to mean another. */
    cl_mem buffer;
    uint64_t serial;
} icd_argument;

struct _cl_kernel {
    icd_object object;
    cl_program program;
    kb_kernel *kernel;
    icd_argument *arguments;
};

/* "argument 2 of add (float* c)". */
kb_phrase icd_argument_name(cl_kernel kernel, size_t index);

/* Bytes for one group, with the __local arguments that have been set. */
size_t icd_local_memory(cl_kernel kernel);
size_t icd_max_group_size(cl_kernel kernel);

#endif
