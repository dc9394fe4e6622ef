#include <llvm-c/Analysis.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

#include "sim/native/compiler/compiler.h"
#include "sim/native/compiler/emitter.h"

/* The code is already vectors, and was optimised before it became bytecode. */
static const char passes[] =
    "function(adce,mem2reg,instsimplify,simplifycfg,early-cse<memssa>,adce)";

static const struct {
    const char *triple, *cpu, *features;
} targets[NATIVE_TARGETS] = {
    [NATIVE_SSE2] = {"x86_64-unknown-linux-gnu", "x86-64", ""},
    [NATIVE_AVX2] = {"x86_64-unknown-linux-gnu", "x86-64-v3", ""},
    [NATIVE_AVX512] = {"x86_64-unknown-linux-gnu", "x86-64-v4", ""},
    [NATIVE_NEON] = {"aarch64-unknown-linux-gnu", "generic", "+neon"},
};

static LLVMTargetMachineRef create_machine(native_target which)
{
    LLVMTargetRef target = NULL;
    char *error = NULL;
    if (which == NATIVE_NEON) {
        LLVMInitializeAArch64TargetInfo();
        LLVMInitializeAArch64Target();
        LLVMInitializeAArch64TargetMC();
        LLVMInitializeAArch64AsmPrinter();
    } else {
        LLVMInitializeX86TargetInfo();
        LLVMInitializeX86Target();
        LLVMInitializeX86TargetMC();
        LLVMInitializeX86AsmPrinter();
    }
    if (LLVMGetTargetFromTriple(targets[which].triple, &target, &error))
        return NULL;
    return LLVMCreateTargetMachine(target, targets[which].triple, targets[which].cpu,
                                   targets[which].features, LLVMCodeGenLevelLess, LLVMRelocPIC,
                                   LLVMCodeModelSmall);
}

static void add_flag(LLVMValueRef function, LLVMAttributeIndex where, const char *name)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAddAttributeAtIndex(function, where, LLVMCreateEnumAttribute(emit_llvm(), kind, 0));
}

static void describe(LLVMValueRef function)
{
    add_flag(function, LLVMAttributeFunctionIndex, "nounwind");
    add_flag(function, 2, "noalias"); /* the frame */
    /* Without it the stack cannot be aligned, and each spilt vector straddles two cache lines. */
    LLVMAddTargetDependentFunctionAttr(function, "frame-pointer", "all");
    LLVMAddTargetDependentFunctionAttr(function, "prefer-vector-width", "512");
    LLVMAddTargetDependentFunctionAttr(function, "min-legal-vector-width", "512");
}

static bool refuse(const char *why)
{
    kb_fail(KB_UNSUPPORTED, "%s", why);
    return false;
}

static bool generate(emitter *e, LLVMTargetMachineRef machine, kb_text *image)
{
    char *error = NULL;
    LLVMSetTarget(e->module, targets[e->target].triple);
    LLVMSetModuleDataLayout(e->module, LLVMCreateTargetDataLayout(machine));
    emit_kernel(e);
    describe(e->function);
    if (LLVMVerifyModule(e->module, LLVMReturnStatusAction, &error))
        return refuse(error);
    LLVMErrorRef failure =
        LLVMRunPasses(e->module, passes, machine, LLVMCreatePassBuilderOptions());
    if (failure)
        return refuse(LLVMGetErrorMessage(failure));
    if (getenv("KB_LOWER_DUMP"))
        LLVMDumpModule(e->module);

    LLVMMemoryBufferRef object = NULL;
    kb_text code = {0};
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, e->module, LLVMObjectFile, &error, &object))
        return refuse(error);
    if (!native_link(LLVMGetBufferStart(object), &code, &e->header.entry))
        return false;
    kb_text_append(image, &e->header, sizeof e->header);
    kb_text_append(image, code.data, code.length);
    return true;
}

/* The process ends next, so nothing is freed. */
bool native_compile(const kb_text *request, kb_text *image)
{
    native_request launch;
    sim_module module;
    if (request->length < sizeof launch)
        return refuse("the request is cut short");
    memcpy(&launch, request->data, sizeof launch);
    if (!sim_module_read(request->data + sizeof launch, request->length - sizeof launch, &module))
        return false;
    if (module.kernel_count != 1 || launch.target >= NATIVE_TARGETS)
        return refuse("the request is malformed");

    flow f = {.request = &launch, .code = &module.kernels[0].costed};
    const char *obstacle = flow_analyse(&f);
    if (obstacle)
        return refuse(obstacle);
    LLVMTargetMachineRef machine = create_machine(launch.target);
    if (!machine)
        return refuse("this LLVM lacks the target");
    emitter e = {.flow = &f,
                 .code = f.code,
                 .target = launch.target,
                 .module = LLVMModuleCreateWithNameInContext("kernel", emit_llvm()),
                 .builder = LLVMCreateBuilderInContext(emit_llvm())};
    return generate(&e, machine, image);
}
