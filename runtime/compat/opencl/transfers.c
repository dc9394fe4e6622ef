/* Reads, writes and copies. Each is a box of rows; a plain one has a single row. */
#include "compat/opencl/commands.h"
#include "sim/sim.h"

typedef struct {
    icd_work work;
    icd_side from, to;
    size_t region[3]; /* bytes in a row, rows in a slice, slices */
} transfer;

static size_t row_start(const transfer *t, const icd_side *side, size_t row)
{
    return (side->buffer ? side->buffer->origin : 0) + side->offset +
           row % t->region[1] * side->row_pitch + row / t->region[1] * side->slice_pitch;
}

static kb_status run(const icd_work *work, kb_queue *queue, kb_event **timer)
{
    (void)timer;
    const transfer *t = (const transfer *)work;
    kb_buffer *source = t->from.buffer ? t->from.buffer->root->buffer : NULL;
    kb_buffer *destination = t->to.buffer ? t->to.buffer->root->buffer : NULL;
    for (size_t row = 0; row < t->region[1] * t->region[2]; row++) {
        size_t from = row_start(t, &t->from, row), to = row_start(t, &t->to, row);
        kb_copy_desc desc = {.size = t->region[0],
                             .offset = destination ? to : from,
                             .source_offset = source && destination ? from : 0,
                             .queue = queue};
        KB_TRY(!source        ? kb_buffer_write_async(destination, t->from.host + from, &desc)
               : !destination ? kb_buffer_read_async(source, t->to.host + to, &desc)
                              : kb_buffer_copy(destination, source, &desc));
    }
    return KB_OK;
}

static icd_work *work_for(const transfer *plan)
{
    if (plan->region[0] == 0)
        return NULL;
    transfer *t = kb_alloc(1, sizeof *t);
    size_t size = plan->region[0] * plan->region[1] * plan->region[2];
    const char *host = plan->from.buffer ? plan->to.host : plan->from.host;
    kb_cost_direction direction = !plan->from.buffer ? KB_COST_TO_DEVICE
                                  : !plan->to.buffer ? KB_COST_TO_HOST
                                                     : KB_COST_ON_DEVICE;
    static const kb_lane engines[] = {[KB_COST_TO_DEVICE] = KB_LANE_UPLOAD,
                                      [KB_COST_TO_HOST] = KB_LANE_DOWNLOAD,
                                      [KB_COST_ON_DEVICE] = KB_LANE_DEVICE};
    cl_mem pinned = icd_mirror_owner(host);
    *t = *plan;
    t->work = (icd_work){
        .run = run,
        .engine = engines[direction],
        .microseconds = kb_cost_transfer(direction, size, pinned),
        .is_needed_until_seen = pinned,
        .uses_program_memory = host != NULL,
    };
    if (host) {
        t->work.host = t->to.host ? t->to.host + t->to.offset : t->from.host + t->from.offset;
        t->work.host_size = t->region[0];
    }
    icd_work_holds(&t->work, t->from.buffer);
    icd_work_holds(&t->work, t->to.buffer);
    icd_work_holds(&t->work, pinned);
    return &t->work;
}

icd_work *icd_copy_work(icd_side from, icd_side to, size_t size)
{
    return work_for(&(transfer){.from = from, .to = to, .region = {size, 1, 1}});
}

/* ---- Checks ---- */

cl_int icd_check_host_memory(const void *host, size_t size)
{
    if (!host)
        return icd_refuse(CL_INVALID_VALUE, "the host pointer is NULL");
    if (icd_lookup(host))
        return ICD_FAULT(CL_INVALID_VALUE, KB_CAUSE_OBJECT_AS_MEMORY, 0);
    if (!kb_is_host_memory(host, size))
        return ICD_FAULT(CL_INVALID_VALUE, KB_CAUSE_SHORT_HOST_ARRAY, .size = size);
    return CL_SUCCESS;
}

/* Saturates. */
static size_t span(const icd_side *side, size_t bytes, size_t rows, size_t slices)
{
    size_t across = 0, deep = 0;
    if (__builtin_mul_overflow(rows, side->row_pitch, &across) ||
        __builtin_mul_overflow(slices, side->slice_pitch, &deep) ||
        __builtin_add_overflow(across, deep, &across) ||
        __builtin_add_overflow(across, bytes, &bytes))
        return SIZE_MAX;
    return bytes;
}

static size_t extent(const transfer *t, const icd_side *side)
{
    return span(side, t->region[0], t->region[1] - 1, t->region[2] - 1);
}

static cl_int place_box(icd_side *side, const size_t *origin, const size_t *region)
{
    if (!origin || !region || !region[0] || !region[1] || !region[2])
        return icd_refuse(CL_INVALID_VALUE, "it needs two origins and a region with no 0 in it; a "
                                            "flat region's depth is 1");
    side->row_pitch = side->row_pitch ? side->row_pitch : region[0];
    size_t least = span(side, 0, region[1], 0);
    side->slice_pitch = side->slice_pitch ? side->slice_pitch : least;
    if (side->row_pitch < region[0])
        return icd_refuse(CL_INVALID_VALUE, "a row pitch of %zu bytes is less than a row's %zu",
                          side->row_pitch, region[0]);
    if (side->slice_pitch < least || side->slice_pitch % side->row_pitch != 0)
        return icd_refuse(CL_INVALID_VALUE,
                          "a slice pitch of %zu bytes is not %zu or more whole rows of %zu",
                          side->slice_pitch, region[1], side->row_pitch);
    side->offset = span(side, origin[0], origin[1], origin[2]);
    return CL_SUCCESS;
}

/* The rows of each side lie in rising order. */
static bool overlaps_itself(const transfer *t)
{
    size_t rows = t->region[1] * t->region[2];
    for (size_t i = 0, k = 0; t->from.buffer->root == t->to.buffer->root && i < rows && k < rows;) {
        size_t from = row_start(t, &t->from, i), to = row_start(t, &t->to, k);
        if (from < to + t->region[0] && to < from + t->region[0])
            return true;
        *(from < to ? &i : &k) += 1;
    }
    return false;
}

static cl_int check_sides(const transfer *t)
{
    cl_mem source = t->from.buffer, destination = t->to.buffer;
    const icd_side *host = source ? &t->to : &t->from;
    if (t->region[0] == 0 && source && destination) /* drivers allow an empty read or write */
        return icd_refuse(CL_INVALID_VALUE, "the size is 0");
    if (source)
        ICD_TRY(icd_check_range(source, KB_READS, t->from.offset, extent(t, &t->from)));
    if (destination)
        ICD_TRY(icd_check_range(destination, KB_WRITES, t->to.offset, extent(t, &t->to)));
    if (source && destination)
        return overlaps_itself(t)
                   ? icd_refuse(CL_MEM_COPY_OVERLAP, "the source and the destination overlap")
                   : CL_SUCCESS;
    ICD_TRY(icd_check_host_memory(host->host ? host->host + host->offset : NULL, extent(t, host)));
    return icd_check_host_access(source ? source : destination, source, destination);
}

/* ---- The calls ---- */

typedef struct {
    cl_command_queue queue;
    cl_uint command;
    bool reads_buffer, writes_buffer, blocks;
    icd_side from, to;
    size_t size;
    bool is_box; /* then these replace the size and the offsets */
    const size_t *from_origin, *to_origin, *region;
} request;

static cl_int enqueue(const request *r, const icd_events *events, icd_footprint *footprint)
{
    transfer t = {.from = r->from, .to = r->to, .region = {r->size, 1, 1}};
    ICD_TRY(icd_check(ICD_QUEUE, r->queue));
    if (r->writes_buffer) {
        ICD_TRY(icd_check_in(r->queue->object.context, ICD_BUFFER, t.to.buffer));
        footprint->outputs[footprint->output_count++] = t.to.buffer;
    }
    if (r->reads_buffer) {
        ICD_TRY(icd_check_in(r->queue->object.context, ICD_BUFFER, t.from.buffer));
        footprint->inputs[footprint->input_count++] = t.from.buffer;
    }
    if (r->is_box) {
        ICD_TRY(place_box(&t.from, r->from_origin, r->region));
        ICD_TRY(place_box(&t.to, r->to_origin, r->region));
        for (int i = 0; i < 3; i++)
            t.region[i] = r->region[i];
    }
    ICD_TRY(check_sides(&t));
    if (r->reads_buffer && r->writes_buffer)
        icd_report_if_mapped(t.from.buffer, t.from.offset, extent(&t, &t.from));
    if (!r->reads_buffer && !r->is_box && t.to.buffer->origin + t.to.offset == 0) {
        t.to.buffer->root->uploaded = r->size;
        t.to.buffer->root->upload = icd_here();
    }
    icd_note_use(footprint);
    return icd_enqueue(r->queue, r->command, work_for(&t), events, r->blocks);
}

static cl_int submit(const request *r, const icd_events *events)
{
    icd_footprint footprint = {0};
    return icd_note_outcome(enqueue(r, events, &footprint), &footprint);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_uint blocks, size_t offset,
                           size_t size, void *host, ICD_EVENTS)
{
    ICD_ENTER;
    request r = {.queue = queue,
                 .command = CL_COMMAND_READ_BUFFER,
                 .reads_buffer = true,
                 .blocks = blocks,
                 .from = {buffer, NULL, offset},
                 .to = {NULL, host},
                 .size = size};
    return submit(&r, ICD_THESE_EVENTS);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_uint blocks, size_t offset,
                            size_t size, const void *host, ICD_EVENTS)
{
    ICD_ENTER;
    request r = {.queue = queue,
                 .command = CL_COMMAND_WRITE_BUFFER,
                 .writes_buffer = true,
                 .blocks = blocks,
                 .from = {NULL, (char *)host},
                 .to = {buffer, NULL, offset},
                 .size = size};
    return submit(&r, ICD_THESE_EVENTS);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem destination,
                           size_t source_offset, size_t offset, size_t size, ICD_EVENTS)
{
    ICD_ENTER;
    request r = {.queue = queue,
                 .command = CL_COMMAND_COPY_BUFFER,
                 .reads_buffer = true,
                 .writes_buffer = true,
                 .from = {source, NULL, source_offset},
                 .to = {destination, NULL, offset},
                 .size = size};
    return submit(&r, ICD_THESE_EVENTS);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_uint blocks,
                               const size_t *origin, const size_t *host_origin,
                               const size_t *region, size_t row, size_t slice, size_t host_row,
                               size_t host_slice, void *host, ICD_EVENTS)
{
    ICD_ENTER;
    request r = {.queue = queue,
                 .command = CL_COMMAND_READ_BUFFER_RECT,
                 .reads_buffer = true,
                 .blocks = blocks,
                 .from = {buffer, NULL, 0, row, slice},
                 .to = {NULL, host, 0, host_row, host_slice},
                 .is_box = true,
                 .from_origin = origin,
                 .to_origin = host_origin,
                 .region = region};
    return submit(&r, ICD_THESE_EVENTS);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_uint blocks,
                                const size_t *origin, const size_t *host_origin,
                                const size_t *region, size_t row, size_t slice, size_t host_row,
                                size_t host_slice, const void *host, ICD_EVENTS)
{
    ICD_ENTER;
    request r = {.queue = queue,
                 .command = CL_COMMAND_WRITE_BUFFER_RECT,
                 .writes_buffer = true,
                 .blocks = blocks,
                 .from = {NULL, (char *)host, 0, host_row, host_slice},
                 .to = {buffer, NULL, 0, row, slice},
                 .is_box = true,
                 .from_origin = host_origin,
                 .to_origin = origin,
                 .region = region};
    return submit(&r, ICD_THESE_EVENTS);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem destination,
                               const size_t *source_origin, const size_t *origin,
                               const size_t *region, size_t source_row, size_t source_slice,
                               size_t row, size_t slice, ICD_EVENTS)
{
    ICD_ENTER;
    request r = {.queue = queue,
                 .command = CL_COMMAND_COPY_BUFFER_RECT,
                 .reads_buffer = true,
                 .writes_buffer = true,
                 .from = {source, NULL, 0, source_row, source_slice},
                 .to = {destination, NULL, 0, row, slice},
                 .is_box = true,
                 .from_origin = source_origin,
                 .to_origin = origin,
                 .region = region};
    return submit(&r, ICD_THESE_EVENTS);
}
