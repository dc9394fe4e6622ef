/* The program's kernels and device variables, by the addresses that stand for them on the host. */
#include <stdlib.h>
#include <string.h>

#include "compat/cudart/compiler_calls.h"

struct cudart_module {
    const char *path;
    kb_program *program; /* once something in it is used */
};

typedef struct {
    cudart_module *module;
    const char *host, *symbol;
    char *name;
    size_t size;                   /* of a variable; 0 for a kernel */
    cudart_allocation *allocation; /* likewise */
} entry;

static entry *entries;
static size_t entry_count;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's and C++'s
extern char __start_kb_managed[] __attribute__((weak)), __stop_kb_managed[] __attribute__((weak));
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* Without a return type or parameters. */
static char *plain_name(const char *symbol)
{
    static const char unnamed[] = "(anonymous namespace)::", result[] = "void ";
    char *full = kb_starts_with(symbol, "_Z") ? __cxa_demangle(symbol, NULL, NULL, NULL) : NULL;
    const char *name = full ? full : symbol;
    name += kb_starts_with(name, result) ? strlen(result) : 0;
    name += kb_starts_with(name, unnamed) ? strlen(unnamed) : 0;
    char *plain = kb_format("%.*s", (int)strcspn(name, "(<"), name);
    free(full);
    return plain;
}

static bool is_managed(const entry *variable)
{
    return (uintptr_t)variable->host >= (uintptr_t)__start_kb_managed &&
           (uintptr_t)variable->host < (uintptr_t)__stop_kb_managed;
}

static cudaError_t load_program(cudart_module *module)
{
    kb_program_desc desc = {.path = module->path, .language = KB_CUDA};
    if (module->program)
        return cudaSuccess;
    return cudart_settle(kb_program_build(kb_compat_device(), &desc, &module->program));
}

static cudaError_t bind_variable(const entry *variable)
{
    return cudart_settle(
        kb_program_bind(variable->module->program, variable->symbol, variable->allocation->buffer));
}

static cudaError_t load_variable(entry *variable)
{
    bool is_shared = is_managed(variable);
    CUDART_TRY(load_program(variable->module));
    if (variable->allocation)
        return cudaSuccess;
    CUDART_TRY(cudart_allocate(is_shared ? CUDART_MANAGED_VARIABLE : CUDART_VARIABLE,
                               variable->size, is_shared ? (void *)variable->host : NULL,
                               variable->name, &variable->allocation));
    return bind_variable(variable);
}

static entry *find_entry(const void *host, bool is_variable)
{
    for (size_t i = 0; i < entry_count; i++)
        if (entries[i].host == host && (entries[i].size > 0) == is_variable)
            return &entries[i];
    return NULL;
}

cudaError_t cudart_find_kernel(const void *stub, kb_kernel **out)
{
    const entry *kernel = find_entry(stub, false);
    if (!kernel)
        return CUDART_MISTAKE(cudaErrorInvalidDeviceFunction, KB_CAUSE_NOT_A_KERNEL, 0);
    CUDART_TRY(load_program(kernel->module));
    for (size_t i = 0; i < entry_count; i++)
        if (entries[i].module == kernel->module && entries[i].size > 0)
            CUDART_TRY(load_variable(&entries[i]));
    return cudart_settle(kb_program_kernel(kernel->module->program, kernel->symbol, out));
}

const char *cudart_kernel_name(const void *stub)
{
    const entry *kernel = find_entry(stub, false);
    return kernel ? kernel->name : "the kernel";
}

cudaError_t cudart_find_variable(const void *symbol, cudart_allocation **out)
{
    entry *variable = find_entry(symbol, true);
    if (!variable)
        return CUDART_MISTAKE(cudaErrorInvalidSymbol, KB_CAUSE_NOT_A_SYMBOL, 0);
    CUDART_TRY(load_variable(variable));
    *out = variable->allocation;
    return cudaSuccess;
}

const char *cudart_variable_named_by(const void *pointer)
{
    for (size_t i = 0; i < entry_count; i++)
        if ((uintptr_t)pointer - (uintptr_t)entries[i].host < entries[i].size &&
            !is_managed(&entries[i]))
            return entries[i].name;
    return NULL;
}

void cudart_reset_variables(void)
{
    for (size_t i = 0; i < entry_count; i++)
        if (entries[i].allocation)
            bind_variable(&entries[i]);
}

cudaError_t cudaGetSymbolAddress(void **out, const void *symbol, kb_cuda_site at)
{
    CUDART_CALL(at);
    cudart_allocation *variable = NULL;
    CUDART_TRY(cudart_check_out(out));
    CUDART_TRY(cudart_find_variable(symbol, &variable));
    *out = variable->start;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol, kb_cuda_site at)
{
    CUDART_CALL(at);
    cudart_allocation *variable = NULL;
    CUDART_TRY(cudart_check_out(size));
    CUDART_TRY(cudart_find_variable(symbol, &variable));
    *size = variable->size;
    return cudaSuccess;
}

cudart_module *__cudaRegisterFatBinary(const cudart_embedded *embedded)
{
    cudart_module *module = kb_alloc(1, sizeof *module);
    const char *folder = getenv(KB_COMPAT_KERNELS);
    module->path = folder ? kb_format("%s/%s", folder, embedded->path) : embedded->path;
    return module;
}

int __cudaRegisterFunction(cudart_module *module, const void *stub, const char *symbol)
{
    *KB_PUSH(entries, entry_count) = (entry){module, stub, symbol, plain_name(symbol)};
    return 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): a managed one is written through it
void __cudaRegisterVar(cudart_module *module, char *host, const char *symbol, const char *again,
                       int is_extern, size_t size)
{
    (void)again;
    if (!is_extern && size > 0)
        *KB_PUSH(entries, entry_count) = (entry){module, host, symbol, plain_name(symbol), size};
}

static cudaError_t load_before_main(entry *variable)
{
    CUDART_CALL((kb_cuda_site){0});
    return load_variable(variable);
}

/* The host may read a managed variable's initial value before any call. */
void __cudaRegisterFatBinaryEnd(cudart_module *module)
{
    for (size_t i = 0; i < entry_count; i++)
        if (entries[i].module == module && entries[i].size > 0 && is_managed(&entries[i]))
            load_before_main(&entries[i]);
}

/* The program's destructors may still launch, so everything stays until the process ends. */
void __cudaUnregisterFatBinary(cudart_module *module)
{
    (void)module;
}
