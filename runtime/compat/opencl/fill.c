/* Fills a buffer with a pattern: one small write, then copies that double it. */
#include <string.h>

#include "compat/opencl/commands.h"
#include "sim/sim.h"

enum { MAX_PATTERN = 128, SEED_SIZE = 1024 };

typedef struct {
    icd_work work;
    kb_buffer *buffer;
    size_t offset, size;
    char seed[SEED_SIZE];
} fill;

static kb_status run(const icd_work *work, kb_queue *queue, kb_event **timer)
{
    (void)timer;
    const fill *f = (const fill *)work;
    size_t done = KB_MIN(f->size, SEED_SIZE);
    KB_TRY(kb_buffer_write_async(
        f->buffer, f->seed, &(kb_copy_desc){.size = done, .offset = f->offset, .queue = queue}));
    for (; done < f->size; done *= 2)
        KB_TRY(kb_buffer_copy(f->buffer, f->buffer,
                              &(kb_copy_desc){.size = KB_MIN(done, f->size - done),
                                              .offset = f->offset + done,
                                              .source_offset = f->offset,
                                              .queue = queue}));
    return KB_OK;
}

static cl_int check_pattern(const void *pattern, size_t pattern_size, size_t offset, size_t size)
{
    if (!pattern || pattern_size > MAX_PATTERN || __builtin_popcountll(pattern_size) != 1)
        return icd_refuse(CL_INVALID_VALUE, "it needs a pattern of 1, 2, 4 and so on to %d bytes",
                          MAX_PATTERN);
    if (offset % pattern_size != 0 || size % pattern_size != 0)
        return icd_refuse(CL_INVALID_VALUE,
                          "the offset, %zu, and the size, %zu, must be multiples of the pattern's "
                          "%zu bytes",
                          offset, size, pattern_size);
    return CL_SUCCESS;
}

static icd_work *work_for(cl_mem buffer, const void *pattern, size_t pattern_size, size_t offset,
                          size_t size)
{
    if (size == 0)
        return NULL;
    fill *f = kb_alloc(1, sizeof *f);
    *f = (fill){.work = {.run = run,
                         .engine = KB_LANE_DEVICE,
                         .microseconds = kb_cost_transfer(KB_COST_ZERO, size, true),
                         .is_needed_until_seen = true},
                .buffer = buffer->root->buffer,
                .offset = buffer->origin + offset,
                .size = size};
    for (size_t at = 0; at < SEED_SIZE; at += pattern_size)
        memcpy(f->seed + at, pattern, pattern_size);
    icd_work_holds(&f->work, buffer);
    return &f->work;
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, ICD_EVENTS)
{
    ICD_ENTER;
    ICD_TRY(icd_check(ICD_QUEUE, queue));
    ICD_TRY(icd_check_in(queue->object.context, ICD_BUFFER, buffer));
    ICD_TRY(icd_check_range(buffer, KB_FILLS, offset, size));
    icd_footprint footprint = {.output_count = 1, .outputs = {buffer}};
    ICD_TRY(icd_note_outcome(check_pattern(pattern, pattern_size, offset, size), &footprint));
    icd_note_use(&footprint);
    return icd_enqueue(queue, CL_COMMAND_FILL_BUFFER,
                       work_for(buffer, pattern, pattern_size, offset, size), ICD_THESE_EVENTS,
                       false);
}
