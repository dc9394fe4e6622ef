/* Programs, and the kernels in them. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/internal.h"
#include "core/shapes.h"

enum { MAX_PATH_LENGTH = 4000, MAX_NAME_LENGTH = 255 };

const char *kb_language_extension(kb_language language)
{
    return language == KB_CUDA ? ".cu" : ".cl";
}

static const char *language_name(kb_language language)
{
    return language == KB_CUDA ? "CUDA" : "OpenCL";
}

/* From the file's name on; "" if it has none. */
static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

static bool is_lowered(const kb_program *program)
{
    return program->device->backend->extras &&
           strcmp(extension_of(program->name), KB_LOWERED_EXTENSION) == 0;
}

static kb_status check_desc(const kb_program_desc *desc)
{
    if (!desc || (!desc->source && (!desc->path || !*desc->path)))
        return kb_fail(KB_INVALID, "kb_program_build: there is nothing to build; give a file in "
                                   ".path, or text in .source");
    if (desc->path && strlen(desc->path) > MAX_PATH_LENGTH)
        return kb_fail(KB_INVALID,
                       "kb_program_build: .path is over %d bytes long; text goes in .source",
                       MAX_PATH_LENGTH);
    if (desc->language && desc->language != KB_OPENCL && desc->language != KB_CUDA)
        return kb_fail(KB_INVALID, "kb_program_build: .language is %d; use KB_OPENCL or KB_CUDA",
                       (int)desc->language);
    return KB_OK;
}

static kb_status choose_language(kb_program *program, const kb_program_desc *desc)
{
    const kb_device *dev = program->device;
    const char *path = desc->path ? desc->path : "<source>";
    const char *extension = extension_of(path);
    kb_language named = 0;
    if (strcmp(extension, ".cl") == 0)
        named = KB_OPENCL;
    if (strcmp(extension, ".cu") == 0)
        named = KB_CUDA;

    program->language = desc->language ? desc->language : named;
    if (!program->language)
        program->language = kb_device_language(dev);
    bool bare = !desc->source && !*extension;
    program->name = kb_format("%s%s", path, bare ? kb_language_extension(program->language) : "");

    if (named && named != program->language)
        return kb_fail(KB_INVALID, "%s is named as %s, but .language says %s; leave .language out",
                       path, language_name(named), language_name(program->language));
    if (!desc->source && !desc->language && !named && !bare)
        return kb_fail(KB_INVALID,
                       "%s: \"%s\" names no kernel language; use .cl or .cu, or set .language",
                       path, extension);
    if (!(dev->info.languages & program->language))
        return kb_fail(KB_UNSUPPORTED,
                       "%s is %s, which %s (%s) does not run; use a %s file, or sim", program->name,
                       language_name(program->language), dev->info.id, dev->info.name,
                       kb_language_extension(kb_device_language(dev)));
    return KB_OK;
}

static kb_status read_source(const char *path, kb_text *out)
{
    kb_text raw = {0};
    kb_status status = kb_read_file(path, KB_MAX_SOURCE_SIZE, &raw);
    if (status == KB_OK)
        status = kb_source_clean(path, kb_text_string(&raw), raw.length, out);
    kb_text_free(&raw);
    return status == KB_INVALID ? KB_BUILD_FAILED : status;
}

static kb_status compile(kb_program *program, const kb_program_desc *desc)
{
    const char *defines[KB_MAX_DEFINES + 1] = {0};
    memcpy(defines, desc->defines, sizeof desc->defines);
    KB_TRY(kb_check_defines(program->name, defines));

    const kb_backend *backend = program->device->backend;
    kb_text text = {0};
    char *include_dir = NULL;
    kb_status status = KB_OK;
    if (desc->source) {
        status = kb_source_clean(program->name, desc->source, strlen(desc->source), &text);
    } else if (!backend->resolves_paths && !is_lowered(program)) {
        status = read_source(program->name, &text);
        include_dir = kb_parent_dir(program->name);
    }
    if (status == KB_OK) {
        kb_source_add_views(program, &text);
        status = backend->program_build(program, &(kb_source){text.data, include_dir, defines});
    }
    if (status == KB_BUILD_FAILED)
        kb_explain_shapes();
    free(include_dir);
    kb_text_free(&text);
    return status;
}

static void free_program(kb_program *program)
{
    free(program->name);
    free(program->log);
    free(program->kernel_names);
    free(program->kept_as);
    kb_handle_free(program);
}

static kb_status build(kb_device *dev, const kb_program_desc *desc, bool loaded, kb_program **out)
{
    kb_program *program = kb_handle_new(KB_HANDLE_PROGRAM, sizeof *program);
    program->device = dev;
    program->loaded = loaded;
    kb_status status = choose_language(program, desc);
    if (status == KB_OK)
        status = compile(program, desc);
    if (status != KB_OK) {
        free_program(program);
        return status;
    }
    *out = KB_LINK(dev->programs, program);
    return KB_OK;
}

static char *describe(const kb_device *dev, const kb_program_desc *desc)
{
    kb_text text = {0};
    kb_text_printf(&text, "%d %d\n", (int)desc->language, (int)kb_device_language(dev));
    const char *strings[2 + KB_MAX_DEFINES] = {desc->path, desc->source};
    memcpy(strings + 2, desc->defines, sizeof desc->defines);
    for (size_t i = 0; i < KB_COUNT(strings); i++)
        if (strings[i])
            kb_text_printf(&text, "%zu %zu %s", i, strlen(strings[i]), strings[i]);
    return kb_text_take(&text);
}

static kb_status build_once(kb_device *dev, const kb_program_desc *desc, kb_program **out)
{
    char *description = describe(dev, desc);
    kb_program *kept = dev->programs;
    while (kept && !(kept->kept_as && strcmp(kept->kept_as, description) == 0))
        kept = kept->next;
    *out = kept;
    kb_status status = kept ? KB_OK : build(dev, desc, true, out);
    if (!kept && status == KB_OK)
        (*out)->kept_as = description;
    else
        free(description);
    return status;
}

kb_status kb_program_build(kb_device *dev, const kb_program_desc *desc, kb_program **out)
{
    KB_TRY(kb_check_out(out, __func__));
    *out = NULL;
    KB_TRY(kb_handle_check(KB_HANDLE_DEVICE, dev, __func__));
    KB_TRY(check_desc(desc));
    return desc->keep ? build_once(dev, desc, out) : build(dev, desc, false, out);
}

const char *kb_program_log(const kb_program *program)
{
    return kb_handle_alive(KB_HANDLE_PROGRAM, program) && program->log ? program->log : "";
}

static void free_kernel(kb_kernel *kernel)
{
    free(kernel->name);
    kb_handle_free(kernel);
}

kb_status kb_program_kernel(kb_program *program, const char *name, kb_kernel **out)
{
    KB_TRY(kb_check_out(out, __func__));
    *out = NULL;
    KB_TRY(kb_handle_check(KB_HANDLE_PROGRAM, program, __func__));
    if (!name || !*name || strlen(name) > MAX_NAME_LENGTH)
        return kb_fail(KB_INVALID, "%s: give the kernel function's name, in 1 to %d bytes",
                       program->name, MAX_NAME_LENGTH);
    for (*out = program->kernels; *out; *out = (*out)->next)
        if (strcmp((*out)->name, name) == 0)
            return KB_OK;

    kb_kernel *kernel = kb_handle_new(KB_HANDLE_KERNEL, sizeof *kernel);
    kernel->program = program;
    kernel->name = kb_strdup(name);
    kb_status status = program->device->backend->kernel_create(kernel);
    if (status != KB_OK) {
        free_kernel(kernel);
        return status;
    }
    *out = KB_LINK(program->kernels, kernel);
    return KB_OK;
}

kb_device *kb_kernel_device(const kb_kernel *kernel)
{
    return kb_handle_alive(KB_HANDLE_KERNEL, kernel) ? kernel->program->device : NULL;
}

void kb_program_destroy(kb_program *program)
{
    if (!kb_handle_destroyable(KB_HANDLE_PROGRAM, program, __func__))
        return;
    kb_device *dev = program->device;
    while (program->kernels) {
        kb_kernel *kernel = program->kernels;
        program->kernels = kernel->next;
        if (dev->backend->kernel_destroy)
            dev->backend->kernel_destroy(kernel);
        free_kernel(kernel);
    }
    dev->backend->program_destroy(program);
    KB_UNLINK(dev->programs, program);
    free_program(program);
}

kb_status kb_kernel_load(kb_device *dev, const char *path, const char *name, kb_kernel **out)
{
    KB_TRY(kb_check_out(out, __func__));
    *out = NULL;
    KB_TRY(kb_handle_check(KB_HANDLE_DEVICE, dev, __func__));
    kb_program *program = NULL;
    const kb_program_desc desc = {.path = path};
    KB_TRY(check_desc(&desc));
    KB_TRY(build(dev, &desc, true, &program));
    kb_status status = kb_program_kernel(program, name, out);
    if (status != KB_OK)
        kb_program_destroy(program);
    return status;
}
