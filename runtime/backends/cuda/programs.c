/* Loads compiled CUDA programs, and finds their kernels. */
#include <stdlib.h>

#include "backends/cuda/compiler.h"
#include "backends/cuda/internal.h"
#include "base/base.h"

typedef struct {
    kb_cuda_source source;
    kb_cuda_binary binary;
    void *module;
} cuda_program;

static kb_status load_module(cuda_program *built)
{
    const kb_cuda_binary *binary = &built->binary;
    if (binary->cubin.length &&
        kb_cu.ModuleLoadData(&built->module, binary->cubin.data) == CU_SUCCESS)
        return KB_OK;
    built->module = NULL;
    return kb_cuda_check(kb_cu.ModuleLoadData(&built->module, kb_text_string(&binary->ptx)),
                         "loading a program");
}

kb_status kb_cuda_build(kb_program *program, const kb_source *source)
{
    const kb_device_info *info = &program->device->info;
    cuda_program *built = program->impl = kb_alloc(1, sizeof *built);
    built->source = (kb_cuda_source){
        .text = kb_source_expand(program, source),
        .include_dir = source->include_dir ? realpath(source->include_dir, NULL) : NULL,
        .architecture = 10 * info->capability_major + info->capability_minor};

    kb_status status = kb_cuda_compile(&built->source, false, &built->binary);
    program->log = kb_text_take(&built->binary.log);
    if (status == KB_BUILD_FAILED)
        kb_fail_build(program, program->log);
    kb_cuda_enter(program->device);
    if (status == KB_OK)
        status = load_module(built);
    if (status != KB_OK)
        kb_cuda_destroy_program(program);
    return status;
}

void kb_cuda_destroy_program(kb_program *program)
{
    cuda_program *built = program->impl;
    if (built->module) {
        kb_cuda_enter(program->device);
        kb_cu.CtxSynchronize(); /* its kernels may still be running */
        kb_cu.ModuleUnload(built->module);
    }
    kb_cuda_binary_free(&built->binary);
    free(built->source.text);
    free(built->source.include_dir);
    free(built);
}

static size_t attribute(const kb_kernel *kernel, int which)
{
    int value = 0;
    kb_cu.FuncGetAttribute(&value, which, kernel->impl);
    return (size_t)value;
}

kb_status kb_cuda_create_kernel(kb_kernel *kernel)
{
    const cuda_program *built = kernel->program->impl;
    char *symbol = NULL;
    KB_TRY(kb_cuda_describe_kernel(&built->source, kb_text_string(&built->binary.ptx), kernel,
                                   &symbol));
    kb_cuda_enter(kernel->program->device);
    cu_result result = kb_cu.ModuleGetFunction(&kernel->impl, built->module, symbol);
    free(symbol);
    KB_TRY(kb_cuda_check(result, "finding a kernel"));
    kernel->local_memory = attribute(kernel, CU_FUNC_SHARED_SIZE_BYTES);
    kernel->max_group_threads = attribute(kernel, CU_FUNC_MAX_THREADS_PER_BLOCK);
    return KB_OK;
}
