#include "sim/gpus/gpu.h"

#include <ctype.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/cost/cost.h"

enum { MAX_FILE_SIZE = 1 << 16, MAX_LINE = 256 };

__asm__(".pushsection .rodata\n"
        "cost_built_in_gpu:\n"
        ".incbin \"runtime/sim/gpus/h100.ini\"\n"
        ".byte 0\n"
        ".popsection");
extern const char cost_built_in_gpu[] __attribute__((visibility("hidden")));

static const struct {
    const char *name, *meaning;
    size_t offset;
} constants[] = {
#define DESCRIBE(name, meaning) {#name, meaning, offsetof(cost_gpu, name)},
    COST_GPU_CONSTANTS(DESCRIBE)
#undef DESCRIBE
};

static double constant(const cost_gpu *gpu, size_t index)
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

static kb_status parse_line(char *line, cost_gpu *gpu, double *format)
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
        double number = parse_number(value);
        if (!(number >= 1e-9 && number <= 1e12))
            return kb_fail(KB_INVALID, "%s must be a positive decimal number, up to 10^12", name);
        *(double *)((char *)gpu + constants[i].offset) = number;
    }
    return KB_OK;
}

kb_status cost_gpu_parse(const char *text, const char *path, cost_gpu *out)
{
    double format = 0;
    *out = (cost_gpu){0};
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
    if (format != COST_GPU_FORMAT)
        return kb_fail(KB_INVALID, "%s: this release reads GPU files that say `format = %d`", path,
                       COST_GPU_FORMAT);
    const char *missing = out->name[0] ? NULL : "name";
    for (size_t i = 0; i < KB_COUNT(constants) && !missing; i++)
        if (constant(out, i) == 0)
            missing = constants[i].name;
    if (missing)
        return kb_fail(KB_INVALID, "%s: %s is missing; `make calibrate` writes a whole file", path,
                       missing);
    return KB_OK;
}

void cost_gpu_write(const cost_gpu *gpu, kb_text *out)
{
    kb_text_printf(out, "format = %d\nname = %s\n\n", COST_GPU_FORMAT, gpu->name);
    for (size_t i = 0; i < KB_COUNT(constants); i++) {
        double value = constant(gpu, i);
        int decimals = value == floor(value) ? 0 : (int)fmax(0, 3 - floor(log10(value)));
        char *setting = kb_format("%s = %.*f", constants[i].name, decimals, value);
        kb_text_printf(out, "%-34s # %s\n", setting, constants[i].meaning);
        free(setting);
    }
}

static struct {
    cost_gpu gpu;
    kb_status status;
    char error[512];
} model;

static void load_model(void)
{
    const char *path = getenv("KB_GPU_MODEL");
    if (path && *path) {
        kb_text text = {0};
        model.status = kb_read_file(path, MAX_FILE_SIZE, &text);
        if (model.status == KB_OK)
            model.status = cost_gpu_parse(kb_text_string(&text), path, &model.gpu);
        kb_text_free(&text);
    } else {
        model.status = cost_gpu_parse(cost_built_in_gpu, "h100.ini", &model.gpu);
    }
    if (model.status != KB_OK)
        snprintf(model.error, sizeof model.error, "%s", kb_last_error());
}

kb_status kb_cost_load_model(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_model);
    return model.status == KB_OK ? KB_OK : kb_fail(model.status, "KB_GPU_MODEL: %s", model.error);
}

const cost_gpu *cost_current_gpu(void)
{
    return kb_cost_load_model() == KB_OK ? &model.gpu : NULL;
}

const char *kb_cost_gpu_name(void)
{
    const cost_gpu *gpu = cost_current_gpu();
    return gpu ? gpu->name : "no GPU";
}

uint64_t kb_cost_fingerprint(void)
{
    const cost_gpu *gpu = cost_current_gpu();
    uint64_t hash = COST_RULES_CHECKSUM;
    for (size_t i = 0; gpu && i < KB_COUNT(constants); i++) {
        double value = constant(gpu, i);
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = kb_mix(hash, bits);
    }
    return hash;
}
