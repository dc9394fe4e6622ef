#include "backends/opencl/api.h"

#include <pthread.h>

#include "base/base.h"

struct kb_opencl_api kb_cl;
static char *load_failure;

static void load(void)
{
#define SYMBOL(result, name, ...) {"cl" #name, &kb_cl.name},
    const kb_symbol symbols[] = {KB_OPENCL_FUNCTIONS(SYMBOL)};
    load_failure = kb_library_load("libOpenCL.so.1", symbols, KB_COUNT(symbols));
}

const char *kb_opencl_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return load_failure;
}

#define FAULT_ADVICE "; a kernel may have gone out of bounds, so run it on sim"

static const struct {
    cl_int error;
    kb_status status;
    const char *name, *advice;
} errors[] = {
    {-2, KB_NO_DEVICE, "CL_DEVICE_NOT_AVAILABLE", ""},
    {-3, KB_NO_DEVICE, "CL_COMPILER_NOT_AVAILABLE", ""},
    {-4, KB_NO_MEMORY, "CL_MEM_OBJECT_ALLOCATION_FAILURE", "; use fewer or smaller buffers"},
    {-5, KB_KERNEL_FAULT, "CL_OUT_OF_RESOURCES",
     "; a group needs too many registers, or a kernel went out of bounds, so run it on sim"},
    {-6, KB_NO_MEMORY, "CL_OUT_OF_HOST_MEMORY", ""},
    {-14, KB_KERNEL_FAULT, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", FAULT_ADVICE},
    {-30, KB_DEVICE_ERROR, "CL_INVALID_VALUE", ""},
    {-36, KB_KERNEL_FAULT, "CL_INVALID_COMMAND_QUEUE", FAULT_ADVICE},
    {-38, KB_INVALID, "CL_INVALID_MEM_OBJECT", "; the parameter takes a buffer"},
    {-43, KB_DEVICE_ERROR, "CL_INVALID_BUILD_OPTIONS", ""},
    {-50, KB_INVALID, "CL_INVALID_ARG_VALUE", "; match the parameter's type"},
    {-51, KB_INVALID, "CL_INVALID_ARG_SIZE", "; match the size of the parameter's type"},
    {-54, KB_INVALID, "CL_INVALID_WORK_GROUP_SIZE", "; use smaller groups"},
    {-55, KB_INVALID, "CL_INVALID_WORK_ITEM_SIZE", "; use smaller groups"},
    {-61, KB_NO_MEMORY, "CL_INVALID_BUFFER_SIZE", "; use a smaller buffer"},
    {-63, KB_INVALID, "CL_INVALID_GLOBAL_WORK_SIZE", "; launch fewer groups"},
    {-9999, KB_KERNEL_FAULT, "an illegal access", FAULT_ADVICE}, /* NVIDIA's own code */
};

kb_status kb_opencl_check(cl_int error, const char *doing)
{
    if (error == CL_SUCCESS)
        return KB_OK;
    for (size_t i = 0; i < KB_COUNT(errors); i++)
        if (errors[i].error == error)
            return kb_fail(errors[i].status, "OpenCL reported %s (%d) while %s%s", errors[i].name,
                           error, doing, errors[i].advice);
    return kb_fail(KB_DEVICE_ERROR, "OpenCL reported error %d while %s", error, doing);
}
