/* The C compiler, and the folders that a check writes to. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "cli/doctor/doctor.h"
#include "term/term.h"

static bool succeeds(const char *const *argv, const char *input)
{
    kb_process_result run = {0};
    kb_process_desc desc = {.argv = argv, .input = input, .input_size = strlen(input)};
    bool ok = kb_process_run(&desc, &run) == KB_OK && run.exit_code == 0;
    kb_process_result_free(&run);
    return ok;
}

static void examine_compiler(checkup *c, const char *folder)
{
    static const char source[] = "#include <stdio.h>\nint main(void) { return 0; }\n";
    char *program = kb_format("%s/probe", folder);
    const char *plain[] = {"cc", "-xc", "-", "-o", program, NULL};
    const char *checked[] = {"cc", "-fsanitize=address", "-xc", "-", "-o", program, NULL};
    kb_meter_spin("compiling a C program");
    if (!succeeds(plain, source)) {
        checkup_say(c, HEALTH_FAILED, "cc cannot build a C program, which every check needs");
        checkup_fix(c, "sudo apt-get install gcc libc6-dev");
    } else if (!succeeds((const char *[]){program, NULL}, "")) {
        checkup_say(c, HEALTH_FAILED, "programs cannot run from the temporary folder");
        checkup_fix(c, "set TMPDIR to a folder that is not mounted noexec");
    } else if (!succeeds(checked, source)) {
        checkup_say(c, HEALTH_WARNING,
                    "cc has no AddressSanitizer, so memory errors in your host "
                    "code go unseen");
        checkup_fix(c, "install gcc and its libasan");
    } else {
        checkup_say(c, HEALTH_OK, "cc builds host code, with memory checks");
    }
    free(program);
}

static void examine_cache(checkup *c)
{
    const char *chosen = variable_value("KB_CACHE_DIR");
    char *folder = chosen ? kb_strdup(chosen) : usual_cache_folder("kernelbook");
    const char *why = folder && strcmp(folder, "off") != 0 ? why_unwritable(folder) : NULL;
    if (why) {
        checkup_say(c, HEALTH_WARNING, "the cache %s cannot be written (%s), so checks are slower",
                    folder, why);
        checkup_fix(c, "set KB_CACHE_DIR to a folder that you can write to");
    }
    free(folder);
}

void examine_host(checkup *c)
{
    char *folder = NULL;
    if (kb_make_temp_dir(&folder) == KB_OK) {
        examine_compiler(c, folder);
    } else {
        checkup_say(c, HEALTH_FAILED, "%s", kb_last_error());
        checkup_fix(c, "set TMPDIR to a folder that you can write to");
    }
    kb_remove_tree(folder);
    free(folder);
    examine_cache(c);
}
