// expect: fail
// From the fifth frame on, a stale event is waited for, since only the first two are kept.
// rule: the task: no flush or wait is missing.
#include "kb.h"

/* On the device's own queue. `done`, unless NULL, receives the launch's event. */
static kb_status launch(kb_kernel *kernel, kb_buffer *frame, int n, kb_buffer *digests,
                        kb_event **done)
{
    kb_launch_desc desc = {
        .groups = {16},
        .threads = {256},
        .args = {kb_buf(frame), kb_int(n), kb_buf(digests)},
        .event = done,
    };
    return kb_launch(kernel, &desc);
}

kb_status upload_overlap(kb_device *dev, kb_kernel *kernel, kb_buffer *frames, int count, int n,
                         kb_buffer *digests)
{

    size_t size = n * sizeof(unsigned);
    kb_buffer *room[2];
    kb_event *digested[2] = {NULL, NULL};
    kb_queue *transfers;
    kb_buffer_desc desc = {.size = size, .usage = KB_USAGE_KERNEL | KB_USAGE_COPY_DESTINATION};
    KB_TRY(kb_buffer_create(dev, &desc, &room[0]));
    KB_TRY(kb_buffer_create(dev, &desc, &room[1]));
    KB_TRY(kb_queue_create(dev, &transfers));

    for (int i = 0; i < count; i++) {
        int b = i % 2;
        if (digested[b])
            KB_TRY(kb_queue_wait(transfers, digested[b]));
        kb_event *copied;
        kb_copy_desc copy = {
            .size = size, .source_offset = i * size, .queue = transfers, .event = &copied};
        KB_TRY(kb_buffer_copy(room[b], frames, &copy));
        KB_TRY(kb_queue_wait(NULL, copied));
        kb_event_destroy(copied);
        KB_TRY(launch(kernel, room[b], n, digests, i < 2 ? &digested[b] : NULL));
    }
    kb_status status = kb_device_finish(dev);
    for (int j = 0; j < 2; j++) {
        kb_event_destroy(digested[j]);
        kb_buffer_destroy(room[j]);
    }
    kb_queue_destroy(transfers);
    return status;
}
