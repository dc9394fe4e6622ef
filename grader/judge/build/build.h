/* Reads the learner's files, and compiles what one check needs, in a private folder: the exercise's
 * spec and helper, which are trusted and cached, and the host program, which is confined.
 *
 * A function that takes a decision gives false when it fails, and the decision then says why. */
#ifndef GRADER_JUDGE_BUILD_BUILD_H
#define GRADER_JUDGE_BUILD_BUILD_H

#include "base/base.h"
#include "confine/confine.h"
#include "exercise/exercise.h"
#include "judge/spec/spec_case.h"
#include "result/result.h"

/* ---- The learner's files: compilers see the exercise's names, and findings the learner's ---- */

typedef struct {
    char *name;  /* "add.cl" */
    char *shown; /* "try.cl" */
    char *text;  /* decoded; NULL if the exercise has no such file */
    guess_list guesses;
} source_file;

typedef struct {
    const exercise *exercise;
    kb_language language;
    source_file kernel, host;
    bool own_host;      /* the host code is the learner's, and is not trusted */
    bool host_ignored;  /* the learner changed a host file that the exercise keeps fixed */
    char *host_program; /* once it is built */
    bool sanitized;
} submission;

/* A NULL path means the starter's. Free it either way. */
bool submission_read(const exercise *ex, kb_language language, const char *kernel_path,
                     const char *host_path, submission *out, decision *d);
void submission_free(submission *s);

/* The file that a compiler or the simulator means by `path`; NULL if it is not the learner's. */
const source_file *submission_file(const submission *s, const char *path);

/* Adds a place, with the text of its line. `label` may be NULL. */
void finding_add_place(kb_finding *finding, const source_file *file, unsigned line, unsigned column,
                       const char *label);

/* The same for the latest finding, with no label; line 0 is the whole file. Returns false. */
bool point_at(decision *d, const source_file *file, unsigned line);

/* Like decide(), for a finding from the runtime: words it, and keeps its places that are in the
 * learner's files. */
bool decide_from_facts(decision *d, verdict value, const kb_finding *found, const submission *s);

/* Puts the learner's own file names into a finding's message and advice. */
void finding_rename_files(kb_finding *finding, const submission *s);

/* ---- The host function's prototype, from exercise.ini ---- */

enum { PROTOTYPE_MAX_PARAMS = 16, PROTOTYPE_MAX_RETURN = 4096 };

typedef enum { PASS_DEVICE, PASS_KERNEL, PASS_BUFFER, PASS_MEMORY, PASS_NUMBER } param_passing;

typedef struct {
    char type[96];
    char name[48];
    param_passing passing;
    bool by_value; /* a struct, passed from memory */
} prototype_param;

typedef enum { RETURNS_NOTHING, RETURNS_STATUS, RETURNS_NUMBER, RETURNS_BYTES } return_kind;

typedef struct {
    const char *text;
    prototype_param function; /* its name and return type */
    return_kind returns;
    kb_element return_element; /* of a number */
    size_t count;
    prototype_param params[PROTOTYPE_MAX_PARAMS];
} prototype;

/* The file name that the compiler gives the generated code. */
#define PROTOTYPE_CALLER_FILE "kernelbook-caller"

/* `text` must outlive the result. */
kb_status prototype_parse(const char *text, prototype *out);

/* Appends a source that includes `host_file` and defines kb_host_call(). */
void prototype_write_caller(const prototype *p, const char *host_file, kb_text *out);

/* ---- The check's folder ---- */

typedef struct {
    const exercise *exercise;
    char *dir;
    char *tools;   /* the folder of kb-device, kb-host.lib and kb-lower */
    char *headers; /* the folder of grader/ and runtime/ */
    unsigned folders_made;
    prototype function;
    void *library;
    spec_functions spec;
    char *helper; /* the program, once it is built */
} build_dir;

/* Close it either way. */
bool build_dir_open(const exercise *ex, build_dir *out, decision *d);
void build_dir_close(build_dir *build);

/* Makes a new folder inside, holding `file` unless that is NULL. Gives its malloc'd path. */
char *build_dir_folder(build_dir *build, const source_file *file, decision *d);

bool write_in_folder(const char *folder, const char *name, const void *bytes, size_t size,
                     decision *d);

/* Like confine_run(), but a failure that is left is the source's and not the machine's. */
kb_status run_confined_compiler(const confine_desc *desc, confine_result *result);

/* Sets s->host_program. Warnings go to `result`, which may be NULL. */
bool build_dir_build_host(build_dir *build, submission *s, judge_result *result, decision *d);

/* Whether an empty host program, built as that of `s` was, can run on this machine. */
bool build_dir_runs_hosts(build_dir *build, const submission *s);

/* Compiles the exercise's own `sources`, a list split by spaces, or takes the output from the
 * cache. `what` names it in an error, and `flags` ends with NULL. */
bool build_dir_build_trusted(const build_dir *build, const char *what, const char *sources,
                             const char *const *flags, const char *output, decision *d);

/* Adds to a cache key the spec, the exercise's headers, and which build of ours this is. */
void build_dir_cache_key(const build_dir *build, const char *purpose, kb_text *key);

/* Runs `helper INPUT OUTPUT`, which must exit with 0 and leave exactly `output_size` bytes.
 * Any failure is ours. */
bool helper_run(build_dir *build, const void *input, size_t input_size, void *output,
                size_t output_size, decision *d);

/* ---- Answers that are whole CUDA or OpenCL programs ---- */

/* Like build_dir_build_host(). */
bool program_build(build_dir *build, submission *s, judge_result *result, decision *d);

/* Puts a CUDA program's lowered kernels where the device process finds them. */
bool program_deliver_kernels(const submission *s, const char *device_dir, decision *d);

/* ---- Compilers' logs, as findings at the learner's lines ---- */

/* Gives `compile-error`, with the first few errors; with the log's start if it shows none.
 * Returns false. */
bool decide_compile_errors(const submission *s, const source_file *file, const char *text,
                           decision *d);

/* Adds the first few warnings in the learner's files. */
void add_compiler_warnings(const submission *s, const char *text, judge_result *result);

#endif
