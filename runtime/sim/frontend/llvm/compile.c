/* From source to an LLVM module, by the clang that matches the LLVM we link. */
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"

static bool lacks_function(LLVMModuleRef module, const char *name_part)
{
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (LLVMIsDeclaration(f) && strstr(ir_name(f), name_part))
            return true;
    return false;
}

LLVMModuleRef lower_load_library(const char *name)
{
    char *home = kb_program_dir(), *path = kb_format("%s/lang/%s.bc", home, name);
    char *message = NULL;
    LLVMMemoryBufferRef bytes = NULL;
    LLVMModuleRef library = NULL;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &message) ||
        LLVMGetBitcodeModuleInContext2(ir_context(), bytes, &library))
        fprintf(stderr, "cannot load %s; run make again\n", path);
    LLVMDisposeMessage(message);
    free(path);
    free(home);
    return library;
}

/* Functions that may be discarded are only read and linked if something calls them. */
bool lower_link_library(LLVMModuleRef module, LLVMModuleRef library)
{
    if (!library)
        return false;
    for (LLVMValueRef f = LLVMGetFirstFunction(library); f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f) && LLVMGetLinkage(f) == LLVMExternalLinkage)
            LLVMSetLinkage(f, LLVMLinkOnceODRLinkage);
    return !LLVMLinkModules2(module, library);
}

/* Each vector width has a library of its own, which calls only the scalar one. */
static bool link_opencl_builtins(LLVMModuleRef module)
{
    static const char *const widths[] = {"2", "3", "4", "8", "16"};
    for (size_t i = 0; i < KB_COUNT(widths); i++) {
        char mangled[8];
        snprintf(mangled, sizeof mangled, "Dv%s_", widths[i]);
        if (lacks_function(module, mangled) &&
            !lower_link_library(module, lower_load_library(kb_say("opencl%s", widths[i]).text)))
            return false;
    }
    return lower_link_library(module, lower_load_library("opencl"));
}

lower_exit lower_compile(const clang_request *request, LLVMModuleRef *out)
{
    kb_text output = {0};
    lower_exit status = clang_compile(request, &output);
    if (status == LOWER_OK) {
        LLVMMemoryBufferRef bitcode =
            LLVMCreateMemoryBufferWithMemoryRange(output.data, output.length, request->name, false);
        if (LLVMParseBitcodeInContext2(ir_context(), bitcode, out) ||
            !(request->task == CLANG_OPENCL ? link_opencl_builtins(*out)
                                            : lower_replace_assembly(*out)))
            status = LOWER_FAILED;
        LLVMDisposeMemoryBuffer(bitcode);
    }
    kb_text_free(&output);
    return status;
}
