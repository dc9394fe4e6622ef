/* The modelled GPU, and the file that describes it: `name = value` lines and # comments. */
#include <ctype.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/sim.h"

enum { FORMAT = 1, MAX_FILE_SIZE = 1 << 16, MAX_LINE = 256 };

__asm__(".pushsection .rodata\n"
        "kb_built_in_gpu:\n"
        ".incbin \"runtime/sim/gpus/h100.ini\"\n"
        ".byte 0\n"
        ".popsection");
extern const char kb_built_in_gpu[] __attribute__((visibility("hidden")));

static const struct {
    const char *name, *meaning;
    size_t offset;
    double most; /* of a property; 0 for a constant */
} constants[] = {
#define CONSTANT(name, meaning) {#name, meaning, offsetof(kb_gpu, name), 0},
#define PROPERTY(name, meaning, most) {#name, meaning, offsetof(kb_gpu, name), most},
    KB_GPU_CONSTANTS(CONSTANT) KB_GPU_PROPERTIES(PROPERTY)
#undef PROPERTY
#undef CONSTANT
};

static double constant(const kb_gpu *gpu, size_t index)
{
    return *(const double *)((const char *)gpu + constants[index].offset);
}

static char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t n = strlen(text); n > 0 && isspace((unsigned char)text[n - 1]); n--)
        text[n - 1] = '\0';
    return text;
}

/* Digits with at most one point. strtod() would follow the locale of a learner's program. */
static double parse_number(const char *text)
{
    double digits = 0, scale = 1;
    bool after_point = false;
    for (; *text; text++) {
        if (*text == '.' && !after_point) {
            after_point = true;
        } else if (isdigit((unsigned char)*text)) {
            digits = digits * 10 + (*text - '0');
            scale *= after_point ? 10 : 1;
        } else {
            return NAN;
        }
    }
    return digits / scale;
}

static kb_status parse_line(char *line, kb_gpu *gpu, double *format)
{
    line[strcspn(line, "#")] = '\0';
    char *equals = strchr(line, '=');
    if (!equals)
        return *trim(line) ? kb_fail(KB_INVALID, "expected `name = value`") : KB_OK;
    *equals = '\0';
    const char *name = trim(line), *value = trim(equals + 1);
    if (strcmp(name, "name") == 0)
        snprintf(gpu->name, sizeof gpu->name, "%s", value);
    if (strcmp(name, "format") == 0)
        *format = parse_number(value);
    for (size_t i = 0; i < KB_COUNT(constants); i++) {
        if (strcmp(name, constants[i].name) != 0)
            continue;
        double number = parse_number(value), most = constants[i].most;
        if (most > 0 && !(number >= 1 && number <= most && number == floor(number)))
            return kb_fail(KB_INVALID, "%s must be a whole number from 1 to %.0f (%s)", name, most,
                           constants[i].meaning);
        if (!(number >= 1e-9 && number <= 1e12))
            return kb_fail(KB_INVALID, "%s must be a positive decimal number, up to 10^12", name);
        *(double *)((char *)gpu + constants[i].offset) = number;
    }
    return KB_OK;
}

/* Sets what the text names, and leaves the rest. */
static kb_status parse(const char *text, const char *path, kb_gpu *out)
{
    double format = 0;
    for (unsigned number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        if (length >= MAX_LINE)
            return kb_fail(KB_INVALID, "%s:%u: over %d characters", path, number, MAX_LINE - 1);
        char line[MAX_LINE] = "";
        memcpy(line, text, length);
        if (parse_line(line, out, &format) != KB_OK)
            return kb_fail(KB_INVALID, "%s:%u: %s", path, number, kb_last_error());
        text += length + (text[length] == '\n');
    }
    if (format != FORMAT)
        return kb_fail(KB_INVALID, "%s: this release reads GPU files that say `format = %d`", path,
                       FORMAT);
    const char *missing = out->name[0] ? NULL : "name";
    for (size_t i = 0; i < KB_COUNT(constants) && !missing; i++)
        if (constant(out, i) == 0)
            missing = constants[i].name;
    if (missing)
        return kb_fail(KB_INVALID, "%s: %s is missing; `make calibrate` writes a whole file", path,
                       missing);
    return KB_OK;
}

kb_status kb_gpu_parse(const char *text, const char *path, kb_gpu *out)
{
    kb_gpu h100 = {0};
    KB_TRY(parse(kb_built_in_gpu, "h100.ini", &h100));
#define INHERIT(name, meaning, most) .name = h100.name,
    *out = (kb_gpu){KB_GPU_PROPERTIES(INHERIT)};
#undef INHERIT
    return parse(text, path, out);
}

void kb_gpu_write(const kb_gpu *gpu, kb_text *out)
{
    kb_text_printf(out, "format = %d\nname = %s\n\n", FORMAT, gpu->name);
    for (size_t i = 0; i < KB_COUNT(constants); i++) {
        double value = constant(gpu, i);
        if (value == 0 && constants[i].most > 0)
            continue;
        int decimals = value == floor(value) ? 0 : (int)fmax(0, 3 - floor(log10(value)));
        char *setting = kb_format("%s = %.*f", constants[i].name, decimals, value);
        kb_text_printf(out, "%-34s # %s\n", setting, constants[i].meaning);
        free(setting);
    }
}

static struct {
    kb_gpu gpu;
    kb_status status;
    char error[512];
} model;
static pthread_once_t once = PTHREAD_ONCE_INIT;

static void load_model(void)
{
    const char *path = getenv("KB_GPU_MODEL");
    kb_text text = {0};
    if (path && *path && (model.status = kb_read_file(path, MAX_FILE_SIZE, &text)) == KB_OK)
        model.status = kb_gpu_parse(kb_text_string(&text), path, &model.gpu);
    kb_text_free(&text);
    if (model.status != KB_OK)
        snprintf(model.error, sizeof model.error, "%s", kb_last_error());
    if (model.status != KB_OK || !path || !*path)
        parse(kb_built_in_gpu, "h100.ini", &model.gpu);
}

kb_status kb_cost_load_model(void)
{
    pthread_once(&once, load_model);
    return model.status == KB_OK ? KB_OK : kb_fail(model.status, "KB_GPU_MODEL: %s", model.error);
}

const kb_gpu *kb_sim_gpu(void)
{
    pthread_once(&once, load_model);
    return &model.gpu;
}

const char *kb_cost_gpu_name(void)
{
    return kb_cost_load_model() == KB_OK ? model.gpu.name : "no GPU";
}

kb_phrase kb_sim_arch_flag(void)
{
    return kb_say("-DKB_CUDA_ARCH=%d", 10 * (int)kb_sim_gpu()->capability);
}

uint64_t kb_cost_fingerprint(void)
{
    const kb_gpu *gpu = kb_sim_gpu();
    uint64_t hash = COST_RULES_CHECKSUM;
    for (size_t i = 0; i < KB_COUNT(constants); i++) {
        double value = constant(gpu, i);
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = kb_mix(hash, bits);
    }
    return hash;
}
