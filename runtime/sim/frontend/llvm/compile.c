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

/* Functions that may be discarded are only read and linked if something calls them. */
static bool link_library(LLVMModuleRef module, const char *home, const char *width)
{
    char *path = kb_format("%s/lang/opencl%s.bc", home, width);
    char *message = NULL;
    LLVMMemoryBufferRef bytes = NULL;
    LLVMModuleRef library = NULL;

    bool ok = !LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &message) &&
              !LLVMGetBitcodeModuleInContext2(ir_context(), bytes, &library);
    if (ok) {
        for (LLVMValueRef f = LLVMGetFirstFunction(library); f; f = LLVMGetNextFunction(f))
            if (!LLVMIsDeclaration(f) && LLVMGetLinkage(f) == LLVMExternalLinkage)
                LLVMSetLinkage(f, LLVMLinkOnceODRLinkage);
        ok = !LLVMLinkModules2(module, library);
    }
    if (!ok)
        fprintf(stderr, "cannot load %s; run make again\n", path);
    LLVMDisposeMessage(message);
    free(path);
    return ok;
}

/* Each vector width has a library of its own, which calls only the scalar one. */
static bool link_opencl_builtins(LLVMModuleRef module, const char *home)
{
    static const char *const widths[] = {"2", "3", "4", "8", "16"};
    for (size_t i = 0; i < KB_COUNT(widths); i++) {
        char mangled[8];
        snprintf(mangled, sizeof mangled, "Dv%s_", widths[i]);
        if (lacks_function(module, mangled) && !link_library(module, home, widths[i]))
            return false;
    }
    return link_library(module, home, "");
}

lower_exit lower_compile(const clang_request *request, LLVMModuleRef *out)
{
    kb_text output = {0};
    lower_exit status = clang_compile(request, &output);
    if (status == LOWER_OK) {
        char *home = kb_program_dir();
        LLVMMemoryBufferRef bitcode =
            LLVMCreateMemoryBufferWithMemoryRange(output.data, output.length, request->name, false);
        if (LLVMParseBitcodeInContext2(ir_context(), bitcode, out) ||
            (request->task == CLANG_OPENCL && !link_opencl_builtins(*out, home)))
            status = LOWER_FAILED;
        LLVMDisposeMemoryBuffer(bitcode);
        free(home);
    }
    if (status == LOWER_OK && request->task != CLANG_OPENCL)
        lower_replace_assembly(*out);
    kb_text_free(&output);
    return status;
}
