/* As on a discrete GPU, the device works on its own copy of a CL_MEM_USE_HOST_PTR array. It takes
 * that at the buffer's first use; from then on only a map or a copy brings the two together. */
#include "compat/opencl/commands.h"

static cl_mem *watched;
static size_t watched_count;

void icd_watch_host_array(cl_mem root)
{
    ICD_APPEND(watched, watched_count, root);
}

static void report_if_unfetched(cl_mem root)
{
    if (root->unfetched && !kb_compat_has_spoiled_results())
        KB_COMPAT_REPORT(icd_line_of(root->unfetched), KB_CAUSE_RESULT_NOT_MAPPED,
                         .other_line = icd_source_line(root->object.made));
    root->unfetched = NULL;
}

void icd_unwatch_host_array(cl_mem root)
{
    report_if_unfetched(root);
    for (size_t i = 0; root->host && i < watched_count; i++)
        if (watched[i] == root)
            watched[i] = watched[--watched_count];
}

void icd_report_unfetched_arrays(void)
{
    for (size_t i = 0; i < watched_count; i++)
        report_if_unfetched(watched[i]);
}

void icd_use_host_array(cl_mem buffer, bool is_a_kernels_output)
{
    cl_mem root = buffer->root;
    if (!root->host)
        return;
    if (!root->is_cached && kb_is_host_memory(root->host, root->size))
        icd_from_runtime(kb_buffer_exchange(root->buffer, root->host, root->size, true));
    root->is_cached = true;
    root->unfetched = is_a_kernels_output ? icd_here() : NULL;
}
