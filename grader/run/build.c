#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/core.h"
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

static build_outcome cannot_build(const char *source, const char *why)
{
    char *text = kb_format("%s:0: not-checked: it cannot be built here: %s\n", source, why);
    print_safely(text);
    free(text);
    return BUILD_NOT_CHECKED;
}

static build_outcome judge_step(const step *s, const char *source)
{
    const char *log = kb_text_string(&s->result.errors);
    kb_finding note;
    if (s->result.exit_code == 0)
        return BUILD_DONE;
    if (!first_error_in(log, &note))
        return cannot_build(source, log);
    bool is_faulty = note.kind == KB_FINDING_COMPILE;
    kb_finding_word(&note);
    char *text =
        kb_format("%s:%u: %s: %s\n%s", note.place_count ? note.places[0].file : source,
                  note.places[0].line, kb_finding_name(&note), note.message, is_faulty ? log : "");
    kb_finding_free(&note);
    print_safely(text);
    free(text);
    return is_faulty ? BUILD_FAULTY : BUILD_NOT_CHECKED;
}

/* The two sides of a .cu file read the same long headers, so they run side by side. */
static build_outcome compile(const recipe *r, const char *source, const char *object)
{
    char *label = kb_format("%s.label", object);
    char *lowered = kb_format("%s" KB_LOWERED_EXTENSION, object);
    bool has_kernels = source_kind_of(source) == SOURCE_CUDA;
    step host = {recipe_object(r, source, label, object)}, device = {recipe_kernels(r, source)};
    kb_status status = kb_write_file(label, lowered, strlen(lowered) + 1);
    pthread_t thread;
    bool is_parallel = has_kernels && pthread_create(&thread, NULL, run_step, &device) == 0;
    run_step(&host);
    if (is_parallel)
        pthread_join(thread, NULL);
    else if (has_kernels)
        run_step(&device);

    build_outcome outcome =
        status == KB_OK ? judge_step(&host, source) : cannot_build(source, kb_last_error());
    if (outcome == BUILD_DONE)
        outcome = judge_step(&device, source);
    if (outcome == BUILD_DONE)
        print_safely(kb_text_string(&host.result.errors));
    if (outcome == BUILD_DONE && kb_write_file(lowered, kb_text_string(&device.result.output),
                                               device.result.output.length) != KB_OK)
        outcome = cannot_build(source, kb_last_error());
    step_free(&device);
    step_free(&host);
    free(lowered);
    free(label);
    return outcome;
}

build_outcome run_build(recipe *r, const char *const *sources, const char *folder,
                        const char *program)
{
    if (r->sanitize && !(r->sanitize = recipe_can_sanitize()))
        fputs("kernelbook: cc has no address sanitizer, so ordinary host memory is not checked\n",
              stderr);
    command_line objects = {0};
    build_outcome outcome = BUILD_DONE;
    for (size_t i = 0; sources[i] && outcome == BUILD_DONE; i++) {
        char *object = kb_format("%s/%zu.o", folder, i);
        command_add(&objects, object);
        outcome = compile(r, sources[i], object);
        free(object);
    }
    if (outcome == BUILD_DONE) {
        step link = {recipe_link(r, command_argv(&objects), program)};
        run_step(&link);
        outcome = judge_step(&link, sources[0]);
        step_free(&link);
    }
    command_free(&objects);
    return outcome;
}
