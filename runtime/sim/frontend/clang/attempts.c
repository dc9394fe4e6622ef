/* Compiles a source again, in another way, for as long as its error may not be its own. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/core.h"
#include "sim/frontend/clang/clang.h"

enum { MAX_ATTEMPTS = 16, MAX_LOG = 32768 };

#define HEADER_MARK KB_UNSUPPORTED_MARK "the header "

typedef struct {
    clang_job job;
    char *lacking_header; /* the first that the source includes */
    bool has_sought_library, lacks_library, has_plain_calls, has_half, has_tried_cxx20;
    unsigned line_before_cxx20; /* of the error that it was tried for */
    kb_phrase lack;             /* once the host code is gone, what that lacked */
    unsigned lack_line;
} attempts;

/* The learner's line is the error's own, the #include above it, or a note below it. */
static unsigned line_to_blame(const clang_job *job)
{
    const kb_log *log = &job->log;
    const char *file = job->request->name;
    for (const kb_log_entry *e = job->error + 1; e-- > log->entries;)
        if ((e == job->error || e->kind == KB_LOG_INCLUDE) && strcmp(e->file, file) == 0)
            return e->line;
    for (const kb_log_entry *e = job->error; e < log->entries + log->count; e++)
        if (strcmp(e->file, file) == 0)
            return e->line;
    return 1;
}

/* A header that we lack does no harm if nothing of it is used. */
static bool omit_headers(attempts *a)
{
    const char *header = kb_after(a->job.error->message, "'" HEADER_MARK);
    if (!header || a->lacking_header)
        return false;
    a->lacking_header = kb_format("<%.*s>", (int)strcspn(header, "'"), header);
    words_add_split(&a->job.extra_flags, "-DKB_OMIT_HEADERS");
    return true;
}

static bool use_real_libraries(attempts *a)
{
    if (a->job.has_libraries || a->lacks_library)
        return false;
    return a->job.has_libraries = true;
}

/* Asked only after a failure that a missing or too new library could cause. */
static bool seek_library(attempts *a)
{
    const kb_log_entry *error = a->job.error;
    bool is_suspect = strstr(error->message, "file not found") || strstr(error->file, "/c++/");
    if (a->has_sought_library || !is_suspect || strstr(error->message, KB_UNSUPPORTED_MARK) ||
        kb_ends_with(a->job.request->name, ".c"))
        return false;
    a->has_sought_library = true;
    cxx_library library = choose_cxx_library(&a->job.extra_flags);
    a->lacks_library = library == CXX_LIBRARY_MISSING;
    if (a->lacks_library && job_is_kernel_file(&a->job))
        a->job.has_libraries = false;
    return library == CXX_LIBRARY_CHOSEN || !a->job.has_libraries;
}

/* Each call has a hidden argument, which is in the way when its address is taken. */
static bool use_plain_calls(attempts *a)
{
    if (a->has_plain_calls || !strstr(kb_text_string(&a->job.result.errors), "kb_cuda_site"))
        return false;
    words_add_split(&a->job.extra_flags, "-DKB_PLAIN_CALLS");
    return a->has_plain_calls = true;
}

/* From CUDA 13, <cooperative_groups.h> brings these types too. Before, their names were free. */
static bool bring_half(attempts *a)
{
    const char *message = a->job.error->message;
    if (a->has_half || !(strstr(message, "half") || strstr(message, "bfloat16")))
        return false;
    words_add_split(&a->job.extra_flags, "-DKB_GROUPS_BRING_HALF");
    return a->has_half = true;
}

static bool may_need_cxx20(const kb_log_entry *error)
{
    static const char *const signs[] = {"concept", "requires", "consteval", "constinit", "char8_t",
                                        "<=>",     "C++20",    "std",       "'auto'",    "span",
                                        "numbers", "ranges",   "operator"};
    for (size_t i = 0; i < KB_COUNT(signs); i++)
        if (strstr(error->message, signs[i]) || strstr(error->quoted, signs[i]))
            return true;
    return false;
}

/* nvcc takes either standard, by a flag. C++20 is kept only if it gets further. */
static bool switch_standard(attempts *a)
{
    clang_job *job = &a->job;
    if (!a->has_tried_cxx20 && may_need_cxx20(job->error)) {
        a->line_before_cxx20 = line_to_blame(job);
        return a->has_tried_cxx20 = job->is_cxx20 = true;
    }
    if (!job->is_cxx20 || line_to_blame(job) > a->line_before_cxx20)
        return false;
    job->is_cxx20 = false;
    return true;
}

static bool find_lack(const attempts *a, kb_phrase *what)
{
    const char *message = a->job.error->message;
    bool may_be_the_librarys = strstr(message, "file not found") || strstr(message, "'std'") ||
                               strstr(kb_text_string(&a->job.sources[0].text), "namespace std");
    if (a->lacks_library && (a->job.has_libraries || may_be_the_librarys)) {
        *what = kb_say("this needs the C++ library, and clang finds none that it can use; install "
                       "it: sudo apt-get install g++");
        return true;
    }
    return is_our_lack(&a->job, a->lacking_header, what);
}

/* In a file of kernels the host code never runs, so what it lacks is no matter. */
static bool drop_host_code(attempts *a)
{
    clang_job *job = &a->job;
    if (!job_is_kernel_file(job) || a->lack_line || !find_lack(a, &a->lack))
        return false;
    a->lack_line = line_to_blame(job);
    return kb_cuda_blank_host_code(job->sources[0].text.data);
}

/* False if no other way is left. */
static bool change_way(attempts *a)
{
    clang_job *job = &a->job;
    if (job->result.exit_code == 0 || !job->error || job->ran_out ||
        job->request->task == CLANG_OPENCL)
        return false;
    return omit_headers(a) || mend_sources(job) || bring_half(a) || use_real_libraries(a) ||
           seek_library(a) ||
           (job->has_libraries && !a->lacks_library && !kb_ends_with(job->request->name, ".c") &&
            (use_plain_calls(a) || switch_standard(a))) ||
           drop_host_code(a);
}

static lower_exit say_lack(const clang_job *job, unsigned line, const char *what)
{
    const kb_log_entry *error = job->error;
    if (job_is_kernel_file(job))
        fprintf(stderr, "%s:%u: %s\n", job->request->name, line, what);
    else if (error->file[0] != '/' && error->line > 0) /* perhaps in a header of the program's */
        fprintf(stderr, "%s:%u: error: " KB_UNSUPPORTED_MARK "%s\n", error->file, error->line,
                what);
    else
        fprintf(stderr, "%s:%u: error: " KB_UNSUPPORTED_MARK "%s\n", job->request->name, line,
                what);
    return LOWER_UNSUPPORTED;
}

static lower_exit conclude(const attempts *a)
{
    const clang_job *job = &a->job;
    bool has_error = job->result.exit_code != 0 && job->error;
    kb_phrase lack;
    if (has_error && find_lack(a, &lack))
        return say_lack(job, line_to_blame(job), lack.text);
    /* Dropping the host code may itself have caused this one. */
    if (has_error && a->lack_line && strstr(job->error->message, "undeclared"))
        return say_lack(job, a->lack_line, a->lack.text);
    if (job->ran_out) {
        fprintf(stderr, "%s:1:1: error: compiling this takes over %u s or %d MiB\n",
                job->request->name, job_cpu_seconds(job), CLANG_MEMORY_MIB);
        return LOWER_COMPILE_ERROR;
    }
    fprintf(stderr, "%.*s", MAX_LOG, kb_text_string(&job->result.errors));
    if (job->result.exit_code == 0)
        return LOWER_OK;
    /* clang also exits with 1 when it crashes or cannot start, but then counts no errors. */
    bool is_the_sources = job->result.exit_code == 1 && kb_log_first(&job->log, KB_LOG_TOTAL);
    return is_the_sources ? LOWER_COMPILE_ERROR : LOWER_FAILED;
}

static void free_job(clang_job *job)
{
    for (size_t i = 0; i < job->source_count; i++) {
        free(job->sources[i].name);
        kb_text_free(&job->sources[i].text);
    }
    free(job->sources);
    words_free(&job->extra_flags);
    kb_process_result_free(&job->result);
    kb_log_free(&job->log);
    free(job->home);
}

lower_exit clang_compile(const clang_request *request, kb_text *bitcode)
{
    attempts a = {.job = {.request = request, .home = kb_program_dir()}};
    clang_job *job = &a.job;
    source_text *file = KB_PUSH(job->sources, job->source_count);
    file->name = kb_strdup(request->name);
    job->has_libraries = !job_is_kernel_file(job);
    if (job->has_libraries)
        kb_read_file(request->name, KB_MAX_SOURCE_SIZE, &file->text);
    kb_text_printf(&file->text, "%s\n", kb_text_string(&request->source));
    if (job_is_kernel_file(job)) { /* its result is cached, and may depend on nothing else */
        unsetenv("CPATH");
        unsetenv("CPLUS_INCLUDE_PATH");
    }

    bool has_run = job_run(job);
    for (unsigned count = 1; has_run && count < MAX_ATTEMPTS && change_way(&a); count++)
        has_run = job_run(job);
    lower_exit status = has_run ? conclude(&a) : LOWER_FAILED;
    *bitcode = job->result.output;
    job->result.output = (kb_text){0};
    free(a.lacking_header);
    free_job(job);
    return status;
}
