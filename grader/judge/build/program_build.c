#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "confine/confine.h"
#include "core/core.h"
#include "judge/build/build.h"
#include "toolchain/toolchain.h"

enum { MAX_LOWERED = 64 << 20 };

static const confine_limits COMPILER_LIMITS = {.cpu_seconds = 30,
                                               .wall_seconds = 600,
                                               .memory = 1 << 30,
                                               .file_size = 64 << 20,
                                               .output = MAX_LOWERED};

static kb_phrase lowered_name(const submission *s)
{
    return kb_say("%s" KB_LOWERED_EXTENSION, s->exercise->name);
}

typedef struct {
    const build_dir *build;
    const submission *submission;
    const char *folder;
    const recipe *recipe;
    confine_result last;
} builder;

static bool explain_failure(const builder *b, decision *d)
{
    const submission *s = b->submission;
    const char *log = kb_text_string(&b->last.errors);
    kb_finding note;
    if (b->last.end != CONFINE_EXITED && b->last.end != CONFINE_SIGNALED)
        return decide_compile_errors(s, &s->host, "the compiler ran out of time or memory", d);
    if (!first_error_in(log, &note))
        return decide_not_checked(d, "cannot build the program:\n%.2000s", log);
    if (note.kind == KB_FINDING_COMPILE)
        return decide_compile_errors(s, &s->host, log, d);
    return decide_from_facts(d, VERDICT_NOT_CHECKED, &note, s);
}

/* Not the tools' whole folder: a build holds the book and its archives, solutions and all. */
static command_line files_to_read(const builder *b)
{
    static const char *const names[] = {"kb-lower",   "lang",          "cudart",        "opencl",
                                        "kb-icd.lib", "kb-cudart.lib", "kb-program.lib"};
    command_line files = {0};
    for (size_t i = 0; i < KB_COUNT(names); i++)
        command_addf(&files, "%s/%s", b->build->tools, names[i]);
    command_add(&files, b->build->exercise->dir);
    command_add(&files, b->recipe->clang);
    return files;
}

/* Takes over the command. */
static bool run_step(builder *b, command_line line, decision *d)
{
    const exercise *ex = b->build->exercise;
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
    kb_status status = run_confined_compiler(&desc, &b->last);
    command_free(&readable);
    command_free(&line);
    if (status != KB_OK)
        return decide_not_checked(d, "%s", kb_last_error());
    return b->last.exit_code == 0 || explain_failure(b, d);
}

static bool build_in_folder(builder *b, judge_result *result, decision *d)
{
    const submission *s = b->submission;
    const char *source = s->host.name;
    bool is_cuda = s->language == KB_CUDA;
    kb_phrase label = lowered_name(s);
    if (!write_in_folder(b->folder, "label", label.text, strlen(label.text) + 1, d) ||
        !run_step(b, recipe_object(b->recipe, source, "label", "host.o"), d))
        return false;
    if (result)
        add_compiler_warnings(s, kb_text_string(&b->last.errors), result);
    if (is_cuda &&
        !(run_step(b, recipe_kernels(b->recipe, source), d) &&
          write_in_folder(b->folder, label.text, b->last.output.data, b->last.output.length, d)))
        return false;

    char *start = kb_format("%s/kb-program.lib", b->build->tools);
    const char *inputs[] = {"-Wl,--whole-archive", start, "-Wl,--no-whole-archive", "host.o", NULL};
    bool linked = run_step(b, recipe_link(b->recipe, inputs, "host"), d);
    free(start);
    (void)!chmod(s->host_program, 0755); /* a confined linker cannot */
    return linked;
}

bool program_build(build_dir *build, submission *s, judge_result *result, decision *d)
{
    recipe how;
    char *folder =
        recipe_open(build->tools, &how) == KB_OK ? build_dir_folder(build, &s->host, d) : NULL;
    if (folder) {
        builder b = {build, s, folder, &how};
        how.sanitize = s->sanitized = recipe_can_sanitize();
        command_add(&how.flags, "-I");
        command_add(&how.flags, build->exercise->dir);
        command_addf(&how.flags, "-isystem%s/opencl", build->tools); /* calls give their lines */
        s->host_program = kb_format("%s/host", folder);
        build_in_folder(&b, result, d);
        confine_result_free(&b.last);
    } else if (!how.clang) {
        decide_not_checked(d, "%s", kb_last_error());
    }
    free(folder);
    recipe_close(&how);
    return d->verdict == VERDICT_PASS;
}

bool program_deliver_kernels(const submission *s, const char *device_dir, decision *d)
{
    if (!s->exercise->is_program || s->language != KB_CUDA)
        return true;
    char *folder = kb_parent_dir(s->host_program),
         *built = kb_format("%s/%s", folder, lowered_name(s).text);
    kb_text bytes = {0};
    bool delivered =
        kb_read_file(built, MAX_LOWERED, &bytes) == KB_OK
            ? write_in_folder(device_dir, lowered_name(s).text, bytes.data, bytes.length, d)
            : decide_not_checked(d, "%s", kb_last_error());
    kb_text_free(&bytes);
    free(built);
    free(folder);
    return delivered;
}
