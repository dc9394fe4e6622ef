/* The bytecode as bytes: kb-lower's output, and what the cache keeps. */
#include "sim/ir/bytecode.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

static const char magic[8] = "kb-sim4";

typedef struct {
    const char *next;
    size_t left;
} reader;

static void write_table(kb_text *out, const void *items, size_t count, size_t size)
{
    kb_text_append(out, &count, sizeof count);
    if (count > 0)
        kb_text_append(out, items, count * size);
}

static void write_code(const sim_code *code, kb_text *out)
{
    kb_text_append(out, &code->register_count, sizeof code->register_count);
#define WRITE(type, name) write_table(out, code->name, code->name##_count, sizeof(type));
    SIM_CODE_TABLES(WRITE)
#undef WRITE
}

void sim_module_write(const sim_module *module, kb_text *out)
{
    kb_text_append(out, magic, sizeof magic);
    kb_text_append(out, &module->kernel_count, sizeof module->kernel_count);
    for (size_t i = 0; i < module->kernel_count; i++) {
        kb_text_append(out, &module->kernels[i].info, sizeof(sim_kernel_info));
        write_code(&module->kernels[i].checked, out);
        write_code(&module->kernels[i].costed, out);
    }
}

static bool take(reader *in, void *out, size_t size)
{
    if (size > in->left)
        return false;
    memcpy(out, in->next, size);
    in->next += size;
    in->left -= size;
    return true;
}

static void *read_table(reader *in, size_t *count, size_t size)
{
    if (!take(in, count, sizeof *count) || *count > in->left / size)
        return NULL;
    void *items = kb_alloc(*count + 1, size);
    take(in, items, *count * size);
    return items;
}

static bool read_code(reader *in, sim_code *code)
{
    bool ok = take(in, &code->register_count, sizeof code->register_count);
#define READ(type, name)                                                                           \
    code->name = ok ? read_table(in, &code->name##_count, sizeof(type)) : NULL;                    \
    ok = code->name != NULL;
    SIM_CODE_TABLES(READ)
#undef READ
    return ok;
}

static bool is_well_formed(const sim_kernel *kernel, const sim_code *code)
{
    size_t pc = 0;
    const char *fault = sim_verify(code, &pc);
    if (fault)
        kb_fail(KB_DEVICE_ERROR,
                "the bytecode of kernel %.100s is malformed at instruction %zu: %s",
                kernel->info.name, pc, fault);
    return !fault;
}

bool sim_module_read(const void *bytes, size_t size, sim_module *out)
{
    reader in = {bytes, size};
    char header[sizeof magic];
    size_t count = 0;

    *out = (sim_module){0};
    bool ok = take(&in, header, sizeof header) && memcmp(header, magic, sizeof magic) == 0 &&
              take(&in, &count, sizeof count);
    for (size_t i = 0; ok && i < count; i++) {
        sim_kernel *kernel = KB_PUSH(out->kernels, out->kernel_count);
        ok = take(&in, &kernel->info, sizeof kernel->info) && read_code(&in, &kernel->checked) &&
             read_code(&in, &kernel->costed);
    }
    ok &= in.left == 0;
    if (!ok)
        kb_fail(KB_DEVICE_ERROR,
                "the bytecode is cut short, or from another version of kernelbook");
    for (size_t i = 0; ok && i < count; i++)
        ok = is_well_formed(&out->kernels[i], &out->kernels[i].checked) &&
             is_well_formed(&out->kernels[i], &out->kernels[i].costed);
    if (!ok)
        sim_module_free(out);
    return ok;
}

void sim_code_free(sim_code *code)
{
#define FREE(type, name) free(code->name);
    SIM_CODE_TABLES(FREE)
#undef FREE
    *code = (sim_code){0};
}

void sim_module_free(sim_module *module)
{
    for (size_t i = 0; i < module->kernel_count; i++) {
        sim_code_free(&module->kernels[i].checked);
        sim_code_free(&module->kernels[i].costed);
    }
    free(module->kernels);
    *module = (sim_module){0};
}
