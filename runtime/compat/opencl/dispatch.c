/* The table through which the loader calls us, and the calls that we lack. */
#include <string.h>

#include "compat/opencl/icd.h"

/* Every parameter of the API is passed like an integer. */
#define UNUSED(name) __attribute__((unused)) uintptr_t name
#define BEFORE_1 UNUSED(a)
#define BEFORE_2 BEFORE_1, UNUSED(b)
#define BEFORE_3 BEFORE_2, UNUSED(c)
#define BEFORE_4 BEFORE_3, UNUSED(d)
#define BEFORE_5 BEFORE_4, UNUSED(e)
#define BEFORE_6 BEFORE_5, UNUSED(f)
#define BEFORE_7 BEFORE_6, UNUSED(g)
#define BEFORE_9 BEFORE_7, UNUSED(h), UNUSED(i)
#define BEFORE_11 BEFORE_9, UNUSED(j), UNUSED(k)

#define DEFINE_FAILS(name, what)                                                                   \
    cl_int name(void)                                                                              \
    {                                                                                              \
        ICD_ENTER;                                                                                 \
        return icd_unsupported(CL_INVALID_OPERATION, what);                                        \
    }

typedef void *handle;

#define DEFINE_MAKES(name, before, what)                                                           \
    handle name(BEFORE_##before, cl_int *code)                                                     \
    {                                                                                              \
        ICD_ENTER;                                                                                 \
        return icd_result(icd_unsupported(CL_INVALID_OPERATION, what), NULL, code);                \
    }

ICD_FUNCTIONS(ICD_NOTHING, DEFINE_FAILS, DEFINE_MAKES, ICD_NOTHING)

void *clSVMAlloc(cl_context context, cl_ulong flags, size_t size, cl_uint alignment)
{
    ICD_ENTER;
    (void)context, (void)flags, (void)size, (void)alignment;
    return icd_result(icd_unsupported(CL_INVALID_OPERATION, ICD_SVM), NULL, NULL);
}

#define ENTRY(name, ...) (void (*)(void))(name),
#define CALL_ENTRY(result, name, ...) ENTRY(name, )
#define NO_ENTRY() NULL,

void (*const icd_dispatch[])(void) = {ICD_FUNCTIONS(CALL_ENTRY, ENTRY, ENTRY, NO_ENTRY)};

cl_int clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    return clGetPlatformIDs(room, platforms, count);
}

void *clGetExtensionFunctionAddress(const char *name)
{
    if (name && strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)clIcdGetPlatformIDsKHR;
    return name && strcmp(name, "clGetPlatformInfo") == 0 ? (void *)clGetPlatformInfo : NULL;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name)
{
    (void)platform;
    return clGetExtensionFunctionAddress(name);
}
