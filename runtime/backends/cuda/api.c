#include "backends/cuda/api.h"

#include <pthread.h>

#include "base/base.h"

struct kb_cuda_api kb_cu;
static char *load_failure;

static const char *explain(cu_result result)
{
    const char *text = NULL;
    kb_cu.GetErrorString(result, &text);
    return text ? text : "an unknown error";
}

static void load(void)
{
    enum { NO_DEVICE = 100 };
#define SYMBOL(result, name, ...) {"cu" #name, &kb_cu.name},
    const kb_symbol symbols[] = {KB_CUDA_FUNCTIONS(SYMBOL)};
    load_failure = kb_library_load("libcuda.so.1", symbols, KB_COUNT(symbols));
    cu_result result = load_failure ? CU_SUCCESS : kb_cu.Init(0);
    kb_cu.sees_no_gpu = result == NO_DEVICE;
    if (result != CU_SUCCESS)
        load_failure = kb_format("error %d: %s", result, explain(result));
}

const char *kb_cuda_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return load_failure;
}

kb_status kb_cuda_check(cu_result result, const char *doing)
{
    enum {
        OUT_OF_MEMORY = 2,
        ILLEGAL_ADDRESS = 700,
        OUT_OF_RESOURCES = 701,
        LAUNCH_TIMEOUT = 702,
        ASSERTION = 710,
        HARDWARE_STACK_ERROR = 714, /* from here to the next, all are a kernel's faults */
        LAUNCH_FAILED = 719,
    };
    if (result == CU_SUCCESS)
        return KB_OK;
    kb_status status = KB_DEVICE_ERROR;
    const char *advice = "";
    if (result == OUT_OF_MEMORY) {
        status = KB_NO_MEMORY;
        advice = "; use fewer or smaller buffers";
    } else if (result == OUT_OF_RESOURCES) {
        status = KB_INVALID;
        advice = "; use smaller blocks";
    } else if (result == LAUNCH_TIMEOUT) {
        status = KB_TIMEOUT;
    } else if (result == ILLEGAL_ADDRESS || result == ASSERTION ||
               (result >= HARDWARE_STACK_ERROR && result <= LAUNCH_FAILED)) {
        status = KB_KERNEL_FAULT;
        advice = "; run the kernel on sim to find the line";
    }
    return kb_fail(status, "CUDA reported \"%s\" (%d) while %s%s", explain(result), result, doing,
                   advice);
}
