#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "confine/confine.h"
#include "core/core.h"
#include "judge/build/compiler_log.h"
#include "judge/build/program_build.h"
#include "toolchain/toolchain.h"

enum { MAX_LOWERED = 64 << 20 };

static const confine_limits COMPILER_LIMITS = {.cpu_seconds = 30,
                                               .wall_seconds = 600,
                                               .memory = 1 << 30,
                                               .file_size = 64 << 20,
                                               .output = MAX_LOWERED};

typedef struct {
    const build_dir *builds;
    const submission *submission;
    const char *folder;
    const recipe *recipe;
    confine_result last;
} builder;

static char *lowered_in(const char *folder, const submission *s)
{
    return kb_format("%s/%s" KB_LOWERED_EXTENSION, folder, s->exercise->name);
}

static bool explain_failure(const builder *b, decision *r)
{
    const submission *s = b->submission;
    const char *log = kb_text_string(&b->last.errors);
    kb_finding note;
    if (b->last.end != CONFINE_EXITED && b->last.end != CONFINE_SIGNALED)
        return rule_compile_errors(s, &s->host, "the compiler ran out of time or memory", r);
    if (!first_error_in(log, &note))
        return decide_not_checked(r, "cannot build the program:\n%.2000s", log);
    if (note.kind == KB_FINDING_COMPILE)
        return rule_compile_errors(s, &s->host, log, r);
    return decide_from_facts(r, VERDICT_NOT_CHECKED, &note, s);
}

/* Not the tools' whole folder: a build holds the book and its archives, solutions and all. */
static command_line files_to_read(const builder *b)
{
    static const char *const names[] = {"kb-lower",   "lang",          "cudart",        "opencl",
                                        "kb-icd.lib", "kb-cudart.lib", "kb-program.lib"};
    command_line files = {0};
    for (size_t i = 0; i < KB_COUNT(names); i++) {
        char *path = kb_format("%s/%s", b->builds->tools, names[i]);
        command_add(&files, path);
        free(path);
    }
    command_add(&files, b->builds->exercise->dir);
    command_add(&files, b->recipe->clang);
    return files;
}

/* Takes over the command. */
static bool run_step(builder *b, command_line line, decision *r)
{
    const exercise *ex = b->builds->exercise;
    command_line readable = files_to_read(b);
    confine_desc desc = {
        .argv = command_argv(&line),
        .scratch = b->folder,
        .env = (const char *[]){"KB_CLANG", NULL},
        .readable = command_argv(&readable),
        .hidden = (const char *[]){ex->solution_dir, NULL},
        .may_spawn = true,
        .limits = COMPILER_LIMITS,
    };
    confine_result_free(&b->last);
    kb_status status = confine_run(&desc, &b->last);
    command_free(&readable);
    command_free(&line);
    if (status != KB_OK)
        return decide_not_checked(r, "%s", kb_last_error());
    return b->last.exit_code == 0 || explain_failure(b, r);
}

static bool store(char *path, const void *bytes, size_t size, decision *r)
{
    bool stored = kb_write_file(path, bytes, size) == KB_OK;
    free(path);
    return stored || decide_not_checked(r, "%s", kb_last_error());
}

static bool build_in_folder(builder *b, judge_result *result, decision *r)
{
    const submission *s = b->submission;
    const char *source = s->host.name;
    bool is_cuda = s->language == KB_CUDA;
    kb_phrase label = kb_say("%s" KB_LOWERED_EXTENSION, s->exercise->name);
    if (!store(kb_format("%s/label", b->folder), label.text, strlen(label.text) + 1, r) ||
        !run_step(b, recipe_object(b->recipe, source, "label", "host.o"), r))
        return false;
    if (result)
        add_compiler_warnings(s, kb_text_string(&b->last.errors), result);
    if (is_cuda &&
        !(run_step(b, recipe_kernels(b->recipe, source), r) &&
          store(lowered_in(b->folder, s), b->last.output.data, b->last.output.length, r)))
        return false;

    char *start = kb_format("%s/kb-program.lib", b->builds->tools);
    const char *inputs[] = {"-Wl,--whole-archive", start, "-Wl,--no-whole-archive", "host.o", NULL};
    bool linked = run_step(b, recipe_link(b->recipe, inputs, "host"), r);
    free(start);
    (void)!chmod(s->host_program, 0755); /* a confined linker cannot */
    return linked;
}

bool program_build(build_dir *builds, submission *s, judge_result *result, decision *r)
{
    recipe how;
    char *folder =
        recipe_open(builds->tools, &how) == KB_OK ? build_dir_folder(builds, &s->host, r) : NULL;
    if (folder) {
        builder b = {builds, s, folder, &how};
        how.sanitize = s->sanitized = recipe_can_sanitize();
        command_add(&how.flags, "-I");
        command_add(&how.flags, builds->exercise->dir);
        char *opencl = kb_format("-isystem%s/opencl", builds->tools); /* calls give their lines */
        command_add(&how.flags, opencl);
        free(opencl);
        s->host_program = kb_format("%s/host", folder);
        build_in_folder(&b, result, r);
        confine_result_free(&b.last);
    } else if (!how.clang) {
        decide_not_checked(r, "%s", kb_last_error());
    }
    free(folder);
    recipe_close(&how);
    return r->verdict == VERDICT_PASS;
}

bool program_deliver_kernels(const submission *s, const char *device_dir, decision *r)
{
    if (!s->exercise->is_program || s->language != KB_CUDA)
        return true;
    char *folder = kb_parent_dir(s->host_program), *built = lowered_in(folder, s);
    kb_text bytes = {0};
    bool delivered = kb_read_file(built, MAX_LOWERED, &bytes) == KB_OK
                         ? store(lowered_in(device_dir, s), bytes.data, bytes.length, r)
                         : decide_not_checked(r, "%s", kb_last_error());
    kb_text_free(&bytes);
    free(built);
    free(folder);
    return delivered;
}
