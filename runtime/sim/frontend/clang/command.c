/* One run of clang. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "sim/frontend/clang/clang.h"
#include "sim/sim.h"

static const char any_flags[] = "-fdebug-compilation-dir=. -fno-color-diagnostics -ferror-limit=8 "
                                "-fno-crash-diagnostics -Xclang -disable-pragma-debug-crash";

static const char bitcode_flags[] =
    "-O0 -Xclang -disable-O0-optnone -emit-llvm -c -o - "
    /* The pattern that clang would store into fresh variables shows us where they are unset. */
    "-ftrivial-auto-var-init=pattern "
    /* A constant such as (int)INFINITY saturates, as on a GPU. */
    "-fno-strict-float-cast-overflow "
    /* For alignment.c and rule_marks.c: nothing is inlined yet, every struct is described, and
     * copies of structs are marked, which at -O0 only a sanitizer that never runs brings about. */
    "-Xclang -disable-llvm-passes -Xclang -debug-info-kind=standalone -Xclang -fsanitize=thread "
    /* Findings name lines and variables. */
    "-g -fno-discard-value-names -Wall -Wno-unused-function -Wno-unknown-pragmas "
    "-Wno-unused-but-set-variable -Wno-unused-variable -Wno-uninitialized";

static const char opencl_flags[] = "-x cl -cl-std=CL1.2 -target spir64 -fgnu89-inline";

static const char cuda_flags[] =
    "-x cuda --cuda-gpu-arch=sm_80 -nocudainc -nocudalib --cuda-path=/nonexistent";

static const char device_flags[] = "--cuda-device-only -Xclang -target-feature -Xclang +ptx70";

/* Where clang is stricter than nvcc, or warns of what nvcc accepts. */
static const char lenient_flags[] =
    "-Wno-unknown-warning-option -Wno-c++11-narrowing -Wno-register -Wno-writable-strings "
    "-Wno-reserved-user-defined-literal -Wno-deprecated-declarations -Wno-vla-cxx-extension "
    "-Wno-pass-failed -Wno-unused-result -Wno-error=return-type -Wno-error=return-mismatch "
    "-Wno-error=non-pod-varargs -Wno-invalid-constexpr -Wno-c11-extensions "
    "-Wno-missing-template-arg-list-after-template-kw";

void words_add(word_list *list, char *word)
{
    list->words = kb_resize((void *)list->words, list->count + 2, sizeof(char *));
    list->words[list->count++] = word;
    list->words[list->count] = NULL;
}

void words_add_split(word_list *list, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        words_add(list, kb_format("%.*s", (int)length, words));
    }
}

void words_free(word_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->words[i]);
    free((void *)list->words);
    *list = (word_list){0};
}

const char *clang_path(void)
{
    const char *chosen = getenv("KB_CLANG");
    return chosen && *chosen ? chosen : KB_CLANG;
}

bool job_is_kernel_file(const clang_job *job)
{
    return job->request->task == CLANG_OPENCL || job->request->task == CLANG_CUDA;
}

/* A program's compiler is limited by whoever starts it. */
unsigned job_cpu_seconds(const clang_job *job)
{
    return !job_is_kernel_file(job) ? 0 : job->has_libraries ? 15 : 5;
}

static bool is_cuda(const clang_request *request)
{
    const char *dot = strrchr(request->name, '.');
    return request->task == CLANG_OBJECT ? dot && strcasecmp(dot, ".cu") == 0
                                         : request->task != CLANG_OPENCL;
}

static void add_language(word_list *line, const clang_job *job)
{
    const clang_request *request = job->request;
    if (request->task == CLANG_OPENCL) {
        words_add_split(line, opencl_flags);
    } else if (is_cuda(request)) {
        words_add_split(line, cuda_flags);
        words_add_split(line, request->task == CLANG_OBJECT ? "--cuda-host-only" : device_flags);
        words_add_split(line, job->is_cxx20 ? "-std=c++20" : "-std=c++17");
    } else if (kb_ends_with(request->name, ".c")) {
        words_add_split(line, "-std=gnu17");
    } else {
        words_add_split(line, job->is_cxx20 ? "-std=gnu++20" : "-std=gnu++17");
    }
    words_add_split(line, any_flags);
    words_add_split(line, request->task == CLANG_OBJECT ? "-c" : bitcode_flags);
    words_add_split(line, request->task == CLANG_OPENCL ? "" : lenient_flags);
}

/* An installed toolkit's headers may lie in any folder that is searched. We have a header of each
 * of their names, and -I puts ours before the user's folders, CPATH and the system's. */
static void add_headers(word_list *line, const clang_job *job)
{
    if (job->request->task != CLANG_OPENCL)
        words_add(line, kb_format("-I%s/cudart", job->home));
    if (job->has_libraries) {
        words_add(line, kb_format("-isystem%s/lang", job->home));
        /* Naming a toolkit's version makes every clang call the same functions for a launch. */
        if (is_cuda(job->request))
            words_add_split(line, "-Xclang -target-sdk-version=11.0 -include kb_program_prelude.h");
        return;
    }
    if (is_cuda(job->request))
        words_add(line, kb_format("-isystem%s/lang/include", job->home));
    words_add_split(line, "-nostdlibinc -include");
    words_add(line, kb_format("%s/lang/%s_prelude.h", job->home,
                              is_cuda(job->request) ? "cuda" : "opencl"));
}

/* clang reads a mended copy in each file's place. The user's own files are never written. */
static kb_status add_mended_files(word_list *line, const clang_job *job, char **folder)
{
    for (size_t i = job_is_kernel_file(job); i < job->source_count; i++) {
        const source_text *source = &job->sources[i];
        if (!source->is_mended)
            continue;
        if (!*folder)
            KB_TRY(kb_make_temp_dir(folder));
        words_add_split(line, "-Xclang -remap-file -Xclang");
        words_add(line, kb_format("%s;%s/%zu", source->name, *folder, i));
        const char *copy = line->words[line->count - 1] + strlen(source->name) + 1;
        KB_TRY(kb_write_file(copy, source->text.data, source->text.length));
    }
    return KB_OK;
}

static word_list command_of(const clang_job *job)
{
    const clang_request *request = job->request;
    word_list line = {0};
    words_add(&line, kb_strdup(clang_path()));
    add_language(&line, job);
    add_headers(&line, job);
    for (size_t i = 0; i < job->extra_flags.count; i++)
        words_add(&line, kb_strdup(job->extra_flags.words[i]));
    for (size_t i = 0; i < request->flag_count; i++) {
        /* The folder of a file on standard input comes first for "...", as a real file's does. */
        const char *folder = job_is_kernel_file(job) ? kb_after(request->flags[i], "-I") : NULL;
        if (folder)
            words_add(&line, kb_format("-iquote%s", folder));
        bool is_single = strcmp(request->flags[i], "-D" KB_SIM_SINGLE_CONSTANTS) == 0;
        words_add(&line,
                  kb_strdup(is_single ? "-cl-single-precision-constant" : request->flags[i]));
    }
    words_add(&line, kb_strdup(job_is_kernel_file(job) ? "-" : request->name));
    return line;
}

/* clang reads standard input, so a directive gives the text its real name. */
static kb_text named_source(const source_text *source)
{
    kb_text text = {0};
    kb_text_printf(&text, "#line 1 \"");
    for (const unsigned char *c = (const unsigned char *)source->name; *c; c++)
        kb_text_printf(&text, *c < ' ' || *c > '~' || strchr("\"\\?", *c) ? "\\%03o" : "%c", *c);
    kb_text_printf(&text, "\"\n%s\n", kb_text_string(&source->text));
    return text;
}

static long seconds_of_children(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
}

bool job_run(clang_job *job)
{
    kb_process_result_free(&job->result);
    kb_log_free(&job->log);
    word_list line = command_of(job);
    char *folder = NULL;
    kb_status status = add_mended_files(&line, job, &folder);
    kb_text input = job_is_kernel_file(job) ? named_source(&job->sources[0]) : (kb_text){0};
    kb_process_desc clang = {
        .argv = (const char *const *)line.words,
        .input = input.data,
        .input_size = input.length,
        .cpu_seconds = job_cpu_seconds(job),
        .memory_limit = job_is_kernel_file(job) ? (size_t)CLANG_MEMORY_MIB << 20 : 0,
    };
    long before = seconds_of_children();
    if (status == KB_OK)
        status = kb_process_run(&clang, &job->result);
    if (status != KB_OK)
        fprintf(stderr, "%s\n", kb_last_error());

    job->log = kb_log_parse(kb_text_string(&job->result.errors));
    job->error = kb_log_first(&job->log, KB_LOG_ERROR);
    /* clang catches the signal that says that time is up, and then looks as if it had crashed. */
    job->ran_out = job_is_kernel_file(job) && job->result.exit_code != 0 &&
                   (seconds_of_children() - before >= (long)clang.cpu_seconds - 2 ||
                    kb_log_first(&job->log, KB_LOG_OUT_OF_MEMORY));
    if (folder)
        kb_remove_tree(folder);
    free(folder);
    kb_text_free(&input);
    words_free(&line);
    return status == KB_OK;
}

source_text *job_source(clang_job *job, const char *name)
{
    for (size_t i = 0; i < job->source_count; i++)
        if (strcmp(job->sources[i].name, name) == 0)
            return &job->sources[i];
    const char *at_home = kb_after(name, job->home);
    kb_text text = {0};
    if ((at_home && (kb_starts_with(at_home, "/lang/") || kb_starts_with(at_home, "/cudart/"))) ||
        kb_read_file(name, KB_MAX_SOURCE_SIZE, &text) != KB_OK || text.length == 0) {
        kb_text_free(&text);
        return NULL;
    }
    source_text *source = KB_PUSH(job->sources, job->source_count);
    *source = (source_text){kb_strdup(name), text};
    return source;
}
