// expect: fail
// The warm-up's event is overwritten, and never destroyed.
// rule: the task: everything that is created is destroyed.
#include "kb.h"

enum { GROUP = 256 };
enum { UPLOAD_US, KERNEL_US, DOWNLOAD_US, KERNEL_GB_PER_S }; /* places in report[] */

static kb_status run(kb_kernel *add, kb_buffer *const buffers[3], const float *a, const float *b,
                     float *c, int n, double *report)
{
    size_t size = n * sizeof(float);
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, GROUP)},
        .threads = {GROUP},
        .args = {kb_buf(buffers[0]), kb_buf(buffers[1]), kb_buf(buffers[2]), kb_int(n)},
    };

    kb_event *events[4] = {NULL};
    double us[4];
    KB_TRY(
        kb_buffer_write_async(buffers[0], a, &(kb_copy_desc){.size = size, .event = &events[0]}));
    KB_TRY(
        kb_buffer_write_async(buffers[1], b, &(kb_copy_desc){.size = size, .event = &events[1]}));
    launch.event = &events[2];
    KB_TRY(kb_launch(add, &launch));
    KB_TRY(kb_launch(add, &launch));
    KB_TRY(kb_buffer_read_async(buffers[2], c, &(kb_copy_desc){.size = size, .event = &events[3]}));
    for (int i = 0; i < 4; i++) {
        KB_TRY(kb_event_microseconds(events[i], &us[i]));
        kb_event_destroy(events[i]);
    }
    report[UPLOAD_US] = us[0] + us[1];
    report[KERNEL_US] = us[2];
    report[DOWNLOAD_US] = us[3];
    report[KERNEL_GB_PER_S] = 3.0 * size / us[2] / 1000;
    return KB_OK;
}

kb_status add_timed(kb_device *dev, kb_kernel *add, const float *a, const float *b, float *c, int n,
                    double *report)
{
    kb_buffer *buffers[3] = {NULL};
    kb_status status = KB_OK;
    for (int i = 0; i < 3 && status == KB_OK; i++)
        status = kb_buffer_create(dev, &(kb_buffer_desc){.size = n * sizeof(float)}, &buffers[i]);
    if (status == KB_OK)
        status = run(add, buffers, a, b, c, n, report);
    for (int i = 0; i < 3; i++)
        kb_buffer_destroy(buffers[i]);
    return status;
}
