#include "backends/opencl/api.h"

#include <pthread.h>

#include "base/base.h"

struct kb_opencl_api kb_cl;
static char *load_failure;

static void load(void)
{
#define SYMBOL(name) {"cl" #name, &kb_cl.name},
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
#define NAMED(error) error, #error

static const struct {
    cl_int error;
    const char *name;
    kb_status status;
    const char *advice;
} errors[] = {
    {NAMED(CL_DEVICE_NOT_AVAILABLE), KB_NO_DEVICE, ""},
    {NAMED(CL_COMPILER_NOT_AVAILABLE), KB_NO_DEVICE, ""},
    {NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE), KB_NO_MEMORY, "; use fewer or smaller buffers"},
    {NAMED(CL_OUT_OF_RESOURCES), KB_KERNEL_FAULT,
     "; a group needs too many registers, or a kernel went out of bounds, so run it on sim"},
    {NAMED(CL_OUT_OF_HOST_MEMORY), KB_NO_MEMORY, ""},
    {NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST), KB_KERNEL_FAULT, FAULT_ADVICE},
    {NAMED(CL_INVALID_VALUE), KB_DEVICE_ERROR, ""},
    {NAMED(CL_INVALID_COMMAND_QUEUE), KB_KERNEL_FAULT, FAULT_ADVICE},
    {NAMED(CL_INVALID_MEM_OBJECT), KB_INVALID, "; the parameter takes a buffer"},
    {NAMED(CL_INVALID_BUILD_OPTIONS), KB_DEVICE_ERROR, ""},
    {NAMED(CL_INVALID_ARG_VALUE), KB_INVALID, "; match the parameter's type"},
    {NAMED(CL_INVALID_ARG_SIZE), KB_INVALID, "; match the size of the parameter's type"},
    {NAMED(CL_INVALID_WORK_GROUP_SIZE), KB_INVALID, "; use smaller groups"},
    {NAMED(CL_INVALID_WORK_ITEM_SIZE), KB_INVALID, "; use smaller groups"},
    {NAMED(CL_INVALID_BUFFER_SIZE), KB_NO_MEMORY, "; use a smaller buffer"},
    {NAMED(CL_INVALID_GLOBAL_WORK_SIZE), KB_INVALID, "; launch fewer groups"},
    {-9999, "an illegal access", KB_KERNEL_FAULT, FAULT_ADVICE}, /* NVIDIA's own code */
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
