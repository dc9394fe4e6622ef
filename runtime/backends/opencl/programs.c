/* Builds OpenCL programs, from source or from the cache. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/opencl/internal.h"
#include "base/base.h"
#include "diagnostic/diagnostic.h"

/* A cache entry: this, the signatures, the log, then the driver's binary. */
typedef struct {
    size_t signature_count, log_size;
} entry_header;

static const char describe_arguments[] = "-cl-kernel-arg-info ";

static bool is_pocl(const kb_program *program)
{
    return strcmp(program->device->info.platform, "Portable Computing Language") == 0;
}

/* Drivers split options at spaces. None has an escape for a quote, and PoCL has no quoting either,
 * so such a folder is named by a descriptor, which the caller closes after the build. */
static char *build_options(const kb_program *program, const kb_source *source, int *folder)
{
    bool includes = source->include_dir && strstr(source->text, "include");
    char *dir = includes ? realpath(source->include_dir, NULL) : NULL;
    bool is_awkward = dir && strpbrk(dir, is_pocl(program) ? "\" \t\n" : "\"");
    *folder = is_awkward ? open(dir, O_PATH | O_CLOEXEC) : -1;
    kb_text options = {0};
    kb_text_printf(&options, "%s-cl-std=CL1.2", describe_arguments);
    if (*folder >= 0)
        kb_text_printf(&options, " -I /proc/self/fd/%d", *folder);
    else if (dir && !is_awkward)
        kb_text_printf(&options, strchr(dir, ' ') ? " -I \"%s\"" : " -I %s", dir);
    free(dir);
    return kb_text_take(&options);
}

static char *read_log(cl_program program, cl_device_id device, const char *text)
{
    size_t size = 0;
    kb_cl.GetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *raw = kb_alloc(size + 1, 1);
    kb_cl.GetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, raw, NULL);
    char *log = kb_log_tidy(raw, text);
    free(raw);
    return log;
}

static kb_status compile(kb_program *program, const char *text, const char *options)
{
    const kb_opencl_device *opened = program->device->impl;
    kb_opencl_program *built = program->impl;
    cl_int error = CL_SUCCESS;
    built->program = kb_cl.CreateProgramWithSource(opened->context, 1, &text, NULL, &error);
    KB_TRY(kb_opencl_check(error, "creating a program"));
    error = kb_cl.BuildProgram(built->program, 1, &opened->device, options, NULL, NULL);
    program->log = read_log(built->program, opened->device, text);
    /* NVIDIA's driver writes broken PTX when it describes a kernel that has no parameters. */
    if (error != CL_SUCCESS && kb_log_has(program->log, KB_LOG_ASSEMBLER) &&
        strstr(options, describe_arguments) == options) {
        kb_cl.ReleaseProgram(built->program);
        free(program->log);
        program->log = NULL;
        return compile(program, text, options + strlen(describe_arguments));
    }
    if (error == CL_BUILD_PROGRAM_FAILURE || error == CL_INVALID_BINARY)
        return kb_fail_build(program, program->log);
    KB_TRY(kb_opencl_check(error, "building a program"));
    return kb_opencl_describe_kernels(built);
}

static bool make_key(const kb_program *program, const kb_source *source, const char *text,
                     const char *options, kb_text *key)
{
    const kb_opencl_device *opened = program->device->impl;
    const kb_device_info *info = &program->device->info;
    /* PoCL has a cache of its own, and compiles every kernel again when asked for a binary. */
    if (is_pocl(program))
        return false;
    char driver[256] = "";
    kb_cl.GetDeviceInfo(opened->device, CL_DRIVER_VERSION, sizeof driver - 1, driver, NULL);
    kb_text_printf(key, "opencl 2 %zu\n%s\n%s\n%s\n%s\n%s\n", sizeof(kb_opencl_signature),
                   info->platform, info->name, info->version, driver, options);
    return kb_cache_key_source(key, text, source->include_dir);
}

static void store(const kb_program *program, const kb_text *key)
{
    const kb_opencl_program *built = program->impl;
    size_t size = 0;
    kb_cl.GetProgramInfo(built->program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    char *binary = size ? malloc(size) : NULL;
    if (binary && kb_cl.GetProgramInfo(built->program, CL_PROGRAM_BINARIES, sizeof binary, &binary,
                                       NULL) == CL_SUCCESS) {
        entry_header header = {built->signature_count, strlen(program->log)};
        kb_text entry = {0};
        kb_text_append(&entry, &header, sizeof header);
        kb_text_append(&entry, built->signatures,
                       built->signature_count * sizeof *built->signatures);
        kb_text_append(&entry, program->log, header.log_size);
        kb_text_append(&entry, binary, size);
        kb_cache_put(key, entry.data, entry.length);
        kb_text_free(&entry);
    }
    free(binary);
}

static bool restore(kb_program *program, const kb_text *entry, const char *options)
{
    const kb_opencl_device *opened = program->device->impl;
    kb_opencl_program *built = program->impl;
    entry_header header;
    if (entry->length < sizeof header)
        return false;
    memcpy(&header, entry->data, sizeof header);
    size_t size = entry->length - sizeof header;
    size_t signatures_size = header.signature_count * sizeof *built->signatures;
    if (header.signature_count > size / sizeof *built->signatures ||
        header.log_size >= size - signatures_size)
        return false;
    const char *log = entry->data + sizeof header + signatures_size;
    const char *binary = log + header.log_size;
    size -= signatures_size + header.log_size;

    cl_program loaded = kb_cl.CreateProgramWithBinary(opened->context, 1, &opened->device, &size,
                                                      (const unsigned char **)&binary, NULL, NULL);
    if (!loaded)
        return false;
    if (kb_cl.BuildProgram(loaded, 1, &opened->device, options, NULL, NULL) != CL_SUCCESS) {
        kb_cl.ReleaseProgram(loaded);
        return false;
    }
    built->program = loaded;
    built->signature_count = header.signature_count;
    built->signatures =
        memcpy(kb_alloc(signatures_size, 1), entry->data + sizeof header, signatures_size);
    program->log = kb_format("%.*s", (int)header.log_size, log);
    return true;
}

static char *kernel_names(const kb_opencl_program *built)
{
    kb_text names = {0};
    for (size_t i = 0; i < built->signature_count; i++)
        kb_text_printf(&names, "%s;", built->signatures[i].name);
    return kb_text_take(&names);
}

kb_status kb_opencl_build(kb_program *program, const kb_source *source)
{
    char *text = kb_source_expand(program, source);
    int folder;
    char *options = build_options(program, source, &folder);
    kb_text key = {0};
    kb_text entry = {0};
    program->impl = kb_alloc(1, sizeof(kb_opencl_program));

    kb_status status = KB_OK;
    bool cacheable = make_key(program, source, text, options, &key);
    if (!cacheable || !kb_cache_get(&key, &entry) || !restore(program, &entry, options)) {
        status = compile(program, text, options);
        if (status == KB_OK && cacheable)
            store(program, &key);
    }
    if (status == KB_OK)
        program->kernel_names = kernel_names(program->impl);
    else
        kb_opencl_destroy_program(program);
    kb_text_free(&entry);
    kb_text_free(&key);
    if (folder >= 0)
        close(folder);
    free(options);
    free(text);
    return status;
}

void kb_opencl_destroy_program(kb_program *program)
{
    kb_opencl_program *built = program->impl;
    if (built->program)
        kb_cl.ReleaseProgram(built->program);
    free(built->signatures);
    free(built);
}
