/* An exercise's helper: a trusted program that its spec runs, for what the simulator cannot judge.
 * It is built on first use, and confined, since its input comes from the learner. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "confine/confine.h"
#include "judge/build/build.h"

static const confine_limits HELPER_LIMITS = {
    .cpu_seconds = 30, .wall_seconds = 120, .memory = 1 << 30, .file_size = 256 << 20};

static bool build_helper(build_dir *build, decision *d)
{
    const exercise *ex = build->exercise;
    if (!ex->helper)
        return decide_not_checked(d, "the spec runs a helper, but exercise.ini names none");
    char *program = kb_format("%s/helper", build->dir);
    const char *flags[] = {"-O1", "-ldl", NULL};
    if (build_dir_build_trusted(build, "helper", ex->helper, flags, program, d))
        build->helper = program;
    else
        free(program);
    return build->helper != NULL;
}

static kb_status run_in(const char *folder, const char *program, size_t size, kb_text *answer)
{
    confine_desc desc = {.argv = (const char *[]){program, "input", "output", NULL},
                         .scratch = folder,
                         .limits = HELPER_LIMITS};
    confine_result end = {0};
    char *path = kb_format("%s/output", folder);
    kb_status status = confine_run(&desc, &end);
    if (status == KB_OK && end.exit_code != 0)
        status = kb_fail(KB_INVALID, "%.500s",
                         end.errors.length            ? end.errors.data
                         : end.end == CONFINE_TIMEOUT ? "it ran out of time"
                                                      : "it stopped without saying why");
    if (status == KB_OK)
        status = kb_read_file(path, size, answer);
    if (status == KB_OK && answer->length != size)
        status = kb_fail(KB_INVALID, "it wrote %zu bytes, not %zu", answer->length, size);
    free(path);
    confine_result_free(&end);
    return status;
}

bool helper_run(build_dir *build, const void *input, size_t input_size, void *output,
                size_t output_size, decision *d)
{
    char *folder =
        build->helper || build_helper(build, d) ? build_dir_folder(build, NULL, d) : NULL;
    if (!folder)
        return false;
    char *path = kb_format("%s/input", folder);
    kb_text answer = {0};
    bool ran = kb_write_file(path, input, input_size) == KB_OK &&
               run_in(folder, build->helper, output_size, &answer) == KB_OK;
    if (ran)
        memcpy(output, kb_text_string(&answer), output_size);
    else
        decide_not_checked(d, "the exercise's helper failed: %s", kb_last_error());
    kb_text_free(&answer);
    free(path);
    free(folder);
    return ran;
}
