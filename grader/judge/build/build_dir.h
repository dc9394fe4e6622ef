/* One check's private folder, and the native code that is built in it: the spec and the hosts. */
#ifndef GRADER_JUDGE_BUILD_BUILD_DIR_H
#define GRADER_JUDGE_BUILD_BUILD_DIR_H

#include "judge/build/prototype.h"
#include "judge/build/submission.h"
#include "judge/spec/spec_case.h"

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
bool build_dir_open(const exercise *ex, build_dir *out, decision *r);
void build_dir_close(build_dir *builds);

/* Makes a new folder inside, holding `file` unless that is NULL. Gives its malloc'd path. */
char *build_dir_folder(build_dir *builds, const source_file *file, decision *r);

/* Sets s->host_program. Warnings go to `result`, which may be NULL. */
bool build_dir_build_host(build_dir *builds, submission *s, judge_result *result, decision *r);

/* Whether an empty host program, built as that of `s` was, can run on this machine. */
bool build_dir_runs_hosts(build_dir *builds, const submission *s);

/* Makes a program from the exercise's own sources, listed up to a NULL, or takes it from the cache.
 */
bool build_dir_build_trusted(const build_dir *builds, const char *const *sources,
                             const char *program, decision *r);

/* Adds to a cache key the spec, the exercise's headers, and which build of ours this is. */
void build_dir_cache_key(const build_dir *builds, const char *purpose, kb_text *key);

#endif
