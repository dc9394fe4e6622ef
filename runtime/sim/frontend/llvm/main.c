/* kb-lower: compiles a kernel source to the simulator's bytecode. It is a program of its own
 * because a process that links one LLVM crashes inside an OpenCL driver that brings another. */
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/frontend/llvm/stages.h"
#include "sim/native/compiler/compiler.h"

static void lower_kernel(LLVMValueRef checked, LLVMModuleRef optimised, sim_kernel *kernel)
{
    lower_describe_kernel(checked, &kernel->info);
    if (!lower_function(checked, false, &kernel->checked, &kernel->info))
        return;

    /* Should the optimiser invent something that we cannot run, a rougher cost beats none. */
    size_t length = 0;
    sim_kernel_info ignored = {0};
    LLVMValueRef costed = LLVMGetNamedFunction(optimised, LLVMGetValueName2(checked, &length));
    if (costed && lower_function(costed, true, &kernel->costed, &ignored))
        return;
    fprintf(stderr, "note: kernel %s is costed unoptimised, because of %s\n", kernel->info.name,
            ignored.unsupported);
    sim_code_free(&kernel->costed);
    lower_function(checked, true, &kernel->costed, &kernel->info);
}

static lower_exit lower_module(const char *name, LLVMModuleRef checked)
{
    lower_prepare(checked);
    if (!lower_fits_inlined(checked)) {
        fprintf(stderr,
                "%s:1: the simulator does not support kernels this large once their calls are "
                "inlined\n",
                name);
        return LOWER_UNSUPPORTED;
    }
    LLVMModuleRef optimised = LLVMCloneModule(checked);
    if (!lower_for_checking(checked) || !lower_for_costing(optimised))
        return LOWER_FAILED;
    if (getenv("KB_LOWER_DUMP")) {
        LLVMDumpModule(checked);
        LLVMDumpModule(optimised);
    }

    sim_module module = {0};
    for (LLVMValueRef f = LLVMGetFirstFunction(checked); f; f = LLVMGetNextFunction(f))
        if (lower_is_kernel(f))
            lower_kernel(f, optimised, KB_PUSH(module.kernels, module.kernel_count));

    kb_text bytes = {0};
    sim_module_write(&module, &bytes);
    bool written = fwrite(bytes.data, 1, bytes.length, stdout) == bytes.length && !fflush(stdout);
    kb_text_free(&bytes);
    sim_module_free(&module);
    return written ? LOWER_OK : LOWER_FAILED;
}

static void read_input(kb_text *out)
{
    char chunk[4096];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, stdin)) > 0;)
        kb_text_append(out, chunk, size);
}

static lower_exit disassemble(void)
{
    kb_text bytes = {0}, text = {0};
    sim_module module = {0};
    read_input(&bytes);
    bool is_read = sim_module_read(bytes.data, bytes.length, &module);
    sim_disassemble(&module, &text);
    fputs(kb_text_string(&text), stdout);
    if (!is_read)
        fprintf(stderr, "kb-lower: %s\n", kb_last_error());
    sim_module_free(&module);
    kb_text_free(&text);
    kb_text_free(&bytes);
    return is_read ? LOWER_OK : LOWER_FAILED;
}

static lower_exit compile_natively(void)
{
    kb_text request = {0}, image = {0};
    read_input(&request);
    if (!native_compile(&request, &image)) {
        fprintf(stderr, "%s\n", kb_last_error());
        return LOWER_UNSUPPORTED;
    }
    bool written = fwrite(image.data, 1, image.length, stdout) == image.length && !fflush(stdout);
    return written ? LOWER_OK : LOWER_FAILED;
}

static lower_exit compile(clang_request *request)
{
    if (request->task == CLANG_OBJECT) {
        kb_text nothing = {0};
        return clang_compile(request, &nothing);
    }
    if (request->task != CLANG_PROGRAM)
        read_input(&request->source);
    LLVMModuleRef module = NULL;
    lower_exit status = lower_compile(request, &module);
    kb_text_free(&request->source);
    if (status == LOWER_OK && request->task == CLANG_PROGRAM)
        lower_keep_variables(module);
    return status == LOWER_OK ? lower_module(request->name, module) : status;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("clang %s", LLVM_VERSION_STRING);
        return LOWER_OK;
    }
    if (argc == 2 && strcmp(argv[1], "--clang") == 0) {
        fputs(clang_path(), stdout);
        return LOWER_OK;
    }
    if (argc == 2 && strcmp(argv[1], "--disassemble") == 0)
        return (int)disassemble();
    if (argc == 2 && strcmp(argv[1], "--native") == 0)
        return (int)compile_natively();
    static const char *const tasks[] = {[CLANG_OPENCL] = "cl",
                                        [CLANG_CUDA] = "cu",
                                        [CLANG_PROGRAM] = "program",
                                        [CLANG_OBJECT] = "object"};
    for (size_t task = 0; argc >= 3 && task < KB_COUNT(tasks); task++)
        if (strcmp(argv[1], tasks[task]) == 0)
            return (int)compile(&(clang_request){.task = (clang_task)task,
                                                 .name = argv[2],
                                                 .flags = (const char *const *)argv + 3,
                                                 .flag_count = (size_t)argc - 3});
    fputs("usage: kb-lower cl|cu NAME [-DX=Y] [-IDIR] < source > bytecode\n", stderr);
    return LOWER_FAILED;
}
