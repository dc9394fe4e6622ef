/* What the examinations share. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "cli/doctor/doctor.h"
#include "term/term.h"

enum { STATE_COLUMN = 11, TEXT_COLUMN = 20 };

/* Frees the text. */
static void write_text(checkup *c, char *text)
{
    printer_prose(&c->out, STYLE_PLAIN, TEXT_COLUMN, text);
    printer_newline(&c->out);
    fflush(c->out.file);
    free(text);
}

void checkup_say(checkup *c, health state, const char *format, ...)
{
    static const struct {
        const char *word;
        text_style style;
    } states[] = {[HEALTH_OK] = {"ok", STYLE_GOOD},
                  [HEALTH_ABSENT] = {"absent", STYLE_DIM},
                  [HEALTH_WARNING] = {"warning", STYLE_WARN},
                  [HEALTH_FAILED] = {"failed", STYLE_BAD}};
    kb_meter_end();
    c->worst = KB_MAX(c->worst, state);
    printer_write(&c->out, STYLE_BOLD, "%s", c->part);
    printer_move_to(&c->out, STATE_COLUMN);
    printer_write(&c->out, states[state].style, "%s", states[state].word);
    write_text(c, KB_FORMAT_ARGUMENTS(format));
}

void checkup_fix(checkup *c, const char *format, ...)
{
    printer_move_to(&c->out, STATE_COLUMN);
    printer_write(&c->out, STYLE_GUIDE, "fix");
    write_text(c, KB_FORMAT_ARGUMENTS(format));
}

static const char *const sources[] = {
    [KB_OPENCL] = "__kernel void squares(__global int *x)\n"
                  "{ int i = get_global_id(0); x[i] = i * i; }\n",
    [KB_CUDA] = "__global__ void squares(int *x)\n"
                "{ int i = blockIdx.x * blockDim.x + threadIdx.x; x[i] = i * i; }\n",
};

static kb_status run_squares(kb_device *dev, kb_language language)
{
    enum { GROUPS = 2, THREADS = 8 };
    int x[GROUPS * THREADS] = {0};
    kb_program *program;
    kb_kernel *kernel;
    kb_buffer *buffer;
    KB_TRY(kb_program_build(
        dev, &(kb_program_desc){.source = sources[language], .language = language}, &program));
    KB_TRY(kb_program_kernel(program, "squares", &kernel));
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = sizeof x}, &buffer));
    kb_launch_desc launch = {.groups = {GROUPS}, .threads = {THREADS}, .args = {kb_buf(buffer)}};
    KB_TRY(kb_launch(kernel, &launch));
    KB_TRY(kb_buffer_read(buffer, x, sizeof x));
    for (int i = 0; i < GROUPS * THREADS; i++)
        if (x[i] != i * i)
            return kb_fail(KB_DEVICE_ERROR, "a kernel ran, but gave %d for %d x %d", x[i], i, i);
    return KB_OK;
}

kb_status try_kernel(const char *device_id, kb_language language)
{
    kb_meter_spin("building and running a kernel on %s", device_id);
    setenv("KB_CACHE_DIR", "off", 1); /* a cached kernel would prove nothing about the compiler */
    kb_device *dev = NULL;
    KB_TRY(kb_device_open(device_id, &dev));
    kb_status status = run_squares(dev, language);
    kb_device_close(dev);
    return status;
}

const char *why_unwritable(const char *folder)
{
    char *probe = kb_format("%s/kernelbook-doctor-%ld", folder, (long)getpid());
    bool works = kb_make_dirs(folder) == KB_OK && kb_write_file(probe, "?", 1) == KB_OK;
    unlink(probe);
    free(probe);
    return works ? NULL : strrchr(kb_last_error(), ':') + 2;
}

const char *variable_value(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

char *usual_cache_folder(const char *name)
{
    const char *cache = variable_value("XDG_CACHE_HOME"), *home = variable_value("HOME");
    if (cache)
        return kb_format("%s/%s", cache, name);
    return home ? kb_format("%s/.cache/%s", home, name) : NULL;
}
