#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/core.h"
#include "run/build_cache.h"
#include "run/run.h"
#include "toolchain/toolchain.h"

typedef struct {
    command_line line;
    kb_process_result result;
} step;

static void *run_step(void *context)
{
    step *s = context;
    if (kb_process_run(&(kb_process_desc){.argv = command_argv(&s->line)}, &s->result) != KB_OK)
        kb_text_printf(&s->result.errors, "%s\n", kb_last_error());
    return NULL;
}

static void step_free(step *s)
{
    command_free(&s->line);
    kb_process_result_free(&s->result);
}

static void print_safely(const char *text)
{
    char *safe = kb_safe_text(text);
    fputs(safe, stderr);
    free(safe);
}

static void add_failure(kb_record *record, const kb_finding *failure)
{
    *KB_PUSH(record->findings, record->finding_count) = *failure;
    *(failure->kind == KB_FINDING_COMPILE ? &record->fault_count : &record->not_checked_count) += 1;
}

static build_outcome cannot_build(const char *source, const char *why, kb_record *record)
{
    kb_finding failure = {.facts.quoted = kb_quote("it cannot be built here: %s", why)};
    kb_finding_set_cause(&failure, KB_CAUSE_QUOTED);
    kb_finding_add_line(&failure, source, 0);
    add_failure(record, &failure);
    char *text = kb_format("%s:0: not-checked: it cannot be built here: %s\n", source, why);
    print_safely(text);
    free(text);
    return BUILD_NOT_CHECKED;
}

static build_outcome judge_step(const step *s, const char *source, kb_record *record)
{
    const char *log = kb_text_string(&s->result.errors);
    kb_finding note;
    if (s->result.exit_code == 0)
        return BUILD_DONE;
    if (!first_error_in(log, &note))
        return cannot_build(source, log, record);
    bool is_faulty = note.kind == KB_FINDING_COMPILE;
    add_failure(record, &note);
    kb_finding_word(&note);
    char *text =
        kb_format("%s:%u: %s: %s\n%s", note.place_count ? note.places[0].file : source,
                  note.places[0].line, kb_finding_name(&note), note.message, is_faulty ? log : "");
    kb_finding_free(&note);
    print_safely(text);
    free(text);
    return is_faulty ? BUILD_FAULTY : BUILD_NOT_CHECKED;
}

static void ask_for_rules(step *s, const char *path)
{
    command_add_all(&s->line, (const char *[]){"-MD", "-MT", "it", "-MF", path, NULL});
}

/* The two sides of a .cu file read the same long headers, so they run side by side. */
static build_outcome compile(const recipe *r, const char *source, const char *object,
                             const char *label, const kb_text *key, compiled_source *out,
                             kb_record *record)
{
    char *label_file = kb_format("%s.label", object);
    char *host_rules = kb_format("%s.host.d", object), *device_rules = kb_format("%s.d", object);
    bool has_kernels = source_kind_of(source) == SOURCE_CUDA;
    step host = {recipe_object(r, source, label_file, object)},
         device = {recipe_kernels(r, source)};
    ask_for_rules(&host, host_rules);
    ask_for_rules(&device, device_rules);
    kb_status status = kb_write_file(label_file, label, strlen(label) + 1);
    pthread_t thread;
    bool is_parallel = has_kernels && pthread_create(&thread, NULL, run_step, &device) == 0;
    run_step(&host);
    if (is_parallel)
        pthread_join(thread, NULL);
    else if (has_kernels)
        run_step(&device);

    build_outcome outcome = status == KB_OK ? judge_step(&host, source, record)
                                            : cannot_build(source, kb_last_error(), record);
    if (outcome == BUILD_DONE)
        outcome = judge_step(&device, source, record);
    *out = (compiled_source){.warnings = host.result.errors, .kernels = device.result.output};
    host.result.errors = device.result.output = (kb_text){0};

    kb_text rules = {0};
    if (outcome == BUILD_DONE &&
        kb_read_file(object, KB_CACHE_ENTRY_LIMIT, &out->object) == KB_OK &&
        kb_read_file(host_rules, KB_CACHE_ENTRY_LIMIT, &rules) == KB_OK &&
        (!has_kernels || kb_read_file(device_rules, KB_CACHE_ENTRY_LIMIT, &rules) == KB_OK))
        build_cache_put(key, kb_text_string(&rules), out);
    kb_text_free(&rules);
    step_free(&device);
    step_free(&host);
    free(device_rules);
    free(host_rules);
    free(label_file);
    return outcome;
}

static kb_status write_text(const char *path, const kb_text *text)
{
    return kb_write_file(path, kb_text_string(text), text->length);
}

/* The object names its kernels' file without the folder, which is new on each run. */
static build_outcome make_object(const recipe *r, const char *source, const char *object,
                                 kb_record *record)
{
    char *lowered = kb_format("%s" KB_LOWERED_EXTENSION, object);
    const char *label = strrchr(lowered, '/') + 1;
    kb_text key = build_cache_key(r, source, label);
    compiled_source compiled = {0};
    bool is_cached = build_cache_get(&key, &compiled);
    build_outcome outcome =
        is_cached ? BUILD_DONE : compile(r, source, object, label, &key, &compiled, record);
    if (outcome == BUILD_DONE)
        print_safely(kb_text_string(&compiled.warnings));
    if (outcome == BUILD_DONE && (write_text(lowered, &compiled.kernels) != KB_OK ||
                                  (is_cached && write_text(object, &compiled.object) != KB_OK)))
        outcome = cannot_build(source, kb_last_error(), record);
    compiled_source_free(&compiled);
    kb_text_free(&key);
    free(lowered);
    return outcome;
}

build_outcome run_build(recipe *r, const char *const *sources, const char *folder,
                        const char *program, kb_record *record)
{
    if (r->sanitize && !(r->sanitize = recipe_can_sanitize()))
        fputs("kernelbook: cc has no address sanitizer, so ordinary host memory is not checked\n",
              stderr);
    command_line objects = {0};
    build_outcome outcome = BUILD_DONE;
    for (size_t i = 0; sources[i] && outcome == BUILD_DONE; i++) {
        char *object = kb_format("%s/%zu.o", folder, i);
        command_add(&objects, object);
        outcome = make_object(r, sources[i], object, record);
        free(object);
    }
    if (outcome == BUILD_DONE) {
        step link = {recipe_link(r, command_argv(&objects), program)};
        run_step(&link);
        /* As under nvcc, OpenMP's pragmas are ignored unless the program cannot do without it. */
        bool needs_openmp =
            !r->openmp && strstr(kb_text_string(&link.result.errors), "reference to `omp_");
        r->openmp |= needs_openmp;
        outcome = needs_openmp ? run_build(r, sources, folder, program, record)
                               : judge_step(&link, sources[0], record);
        step_free(&link);
    }
    command_free(&objects);
    return outcome;
}
