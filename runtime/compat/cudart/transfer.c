#include "compat/cudart/transfer.h"

#include <limits.h>
#include <string.h>

#include "compat/cudart/graphs.h"

typedef struct {
    const char *role;
    kb_verb verb;
    cudart_rows rows;
    cudart_allocation *allocation; /* NULL for ordinary memory */
    size_t offset, span;
} side;

static const char *const kind_names[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                         "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

static bool is_inside(const side *s)
{
    return s->offset <= s->allocation->size && s->span <= s->allocation->size - s->offset;
}

static side side_of(const cudart_transfer *t, bool is_source)
{
    side s = {is_source ? "source" : "destination", is_source ? KB_READS : KB_WRITES,
              is_source ? t->from : t->to};
    if (__builtin_mul_overflow(t->height - 1, s.rows.pitch, &s.span) ||
        __builtin_add_overflow(s.span, t->width, &s.span))
        s.span = SIZE_MAX;
    s.allocation = cudart_find(s.rows.start);
    s.offset = s.allocation ? (size_t)(s.rows.start - s.allocation->start) : 0;
    if (s.allocation && s.allocation->memory == CUDART_REGISTERED && !is_inside(&s))
        s.allocation = NULL;
    return s;
}

static bool is_on_device(const side *s)
{
    return s->allocation && !cudart_host_may_touch(s->allocation);
}

static cudaError_t check_pointer(const cudart_transfer *t, const side *s)
{
    kb_phrase subject = kb_say("%s's %s", cudart_current_call()->name, s->role);
    const char *variable = cudart_variable_named_by(s->rows.start);
    if (!s->rows.start)
        return CUDART_MISTAKE(cudaErrorInvalidValue, KB_CAUSE_NULL_ARGUMENT, .subject = subject);
    if (variable)
        return CUDART_MISTAKE(cudaErrorInvalidValue, KB_CAUSE_SYMBOL_AS_POINTER, .subject = subject,
                              .quoted = kb_quote("%s", variable));
    if (s->allocation && !s->allocation->buffer)
        return cudart_use_after_free(s->allocation, subject.text);
    if (t->height > 1 && s->rows.pitch < t->width)
        return CUDART_MISTAKE(cudaErrorInvalidPitchValue, KB_CAUSE_NARROW_PITCH, .subject = subject,
                              .limit = s->rows.pitch, .size = t->width);
    return cudaSuccess;
}

static cudaError_t check_bounds(const side *s)
{
    if (!s->allocation)
        return cudart_check_host_range(s->rows.start, s->span, s->verb);
    if (is_inside(s))
        return cudaSuccess;
    return CUDART_MISTAKE(cudaErrorInvalidValue, KB_CAUSE_COPY_OUTSIDE, .verb = s->verb,
                          .size = s->span, .offset = (int64_t)s->offset,
                          .object = cudart_describe(s->allocation));
}

/* CUDA tells device memory by its address, so calling it the host's does no harm there. Calling
 * ordinary memory the device's fails. */
static cudaError_t check_direction(cudaMemcpyKind kind, const side *to, const side *from)
{
    if (kind == cudaMemcpyDefault)
        return cudaSuccess;
    if ((unsigned)kind > cudaMemcpyDefault)
        return cudart_refuse(cudaErrorInvalidMemcpyDirection, "%d is no direction", (int)kind);
    bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    bool fails = (to_device && !to->allocation) || (from_device && !from->allocation);
    if (!fails && (to_device || !is_on_device(to)) && (from_device || !is_on_device(from)))
        return cudaSuccess;
    bool holds_pointer = (to_device && cudart_pointed_to_by(to->rows.start)) ||
                         (from_device && cudart_pointed_to_by(from->rows.start));
    return CUDART_MISTAKE(
        fails ? cudaErrorInvalidValue : cudaSuccess, KB_CAUSE_COPY_DIRECTION,
        .flags = holds_pointer ? KB_HOLDS_POINTER : 0, .subject = kb_say("%s", kind_names[kind]),
        .object = cudart_describe(from->allocation), .target = cudart_describe(to->allocation));
}

static cudaError_t check_copy(const cudart_transfer *t, const side *to, const side *from)
{
    CUDART_TRY(check_pointer(t, to));
    CUDART_TRY(check_pointer(t, from));
    CUDART_TRY(check_direction(t->kind, to, from));
    CUDART_TRY(check_bounds(to));
    CUDART_TRY(check_bounds(from));
    size_t distance = KB_MAX(to->offset, from->offset) - KB_MIN(to->offset, from->offset);
    if (to->allocation && to->allocation == from->allocation && distance > 0 && distance < t->width)
        return CUDART_MISTAKE(cudaErrorInvalidValue, KB_CAUSE_COPY_OVERLAPS,
                              .object = cudart_describe(to->allocation));
    return cudaSuccess;
}

/* With no source it is a fill. */
static kb_status queue_row(const side *to, const side *from, size_t row, kb_copy_desc desc,
                           const cudart_transfer *t, int value)
{
    size_t to_step = row * to->rows.pitch, from_step = from ? row * from->rows.pitch : 0;
    desc.offset = to->offset + to_step;
    if (!from)
        return kb_buffer_fill(to->allocation->buffer, &value, KB_MAX(t->element_size, 1), &desc);
    if (to->rows.start + to_step == from->rows.start + from_step)
        return KB_OK;
    if (!from->allocation)
        return kb_buffer_write_async(to->allocation->buffer, from->rows.start + from_step, &desc);
    if (!to->allocation) {
        desc.offset = from->offset + from_step;
        return kb_buffer_read_async(from->allocation->buffer, to->rows.start + to_step, &desc);
    }
    desc.source_offset = from->offset + from_step;
    return kb_buffer_copy(to->allocation->buffer, from->allocation->buffer, &desc);
}

/* A command that meets a hazard is reported, and then carried out as if it had waited. */
static cudaError_t queue_rows(const cudart_transfer *t, const side *to, const side *from, int byte)
{
    bool is_dense = to->rows.pitch == t->width && (!from || from->rows.pitch == t->width);
    kb_copy_desc desc = {.size = is_dense ? to->span : t->width};
    CUDART_TRY(cudart_begin_command(t->stream, &desc.queue));
    if (to->allocation && to->allocation->writes++ == 0 && to->offset == 0 && t->height == 1) {
        to->allocation->uploaded = t->width;
        to->allocation->upload = cudart_current_call()->site;
    }
    for (size_t row = 0; row < (is_dense ? 1 : t->height) && !cudart_has_fault(); row++) {
        kb_status status = queue_row(to, from, row, desc, t, byte);
        CUDART_TRY(cudart_settle(status));
        if (status != KB_HAZARD)
            continue;
        CUDART_TRY(cudart_settle(kb_device_finish(kb_compat_device())));
        CUDART_TRY(cudart_settle(queue_row(to, from, row, desc, t, byte)));
    }
    return cudaSuccess;
}

cudaError_t cudart_copy(const cudart_transfer *t)
{
    if (t->width == 0 || t->height == 0)
        return cudaSuccess;
    side to = side_of(t, false), from = side_of(t, true);
    CUDART_TRY(check_copy(t, &to, &from));
    if (cudart_is_capturing(t->stream))
        return cudart_capture(t->stream, (cudart_step){cudaGraphNodeTypeMemcpy, .transfer = *t});
    if (!to.allocation && !from.allocation) {
        CUDART_TRY(cudart_finish_stream(t->stream));
        for (size_t row = 0; row < t->height; row++)
            memmove(to.rows.start + row * to.rows.pitch, from.rows.start + row * from.rows.pitch,
                    t->width);
        return cudaSuccess;
    }
    const char *staged =
        t->is_async && !from.allocation ? cudart_stage(from.rows.start, from.span) : NULL;
    from.rows.start = staged ? (char *)staged : from.rows.start;
    CUDART_TRY(queue_rows(t, &to, &from, 0));

    /* Ordinary memory is done with when the call returns, whatever the call's name says. */
    bool is_pageable = !to.allocation || (!from.allocation && !staged);
    bool stays_on_device = is_on_device(&to) && is_on_device(&from);
    bool waits = is_pageable || (!t->is_async && !stays_on_device);
    return waits ? cudart_finish_stream(t->stream) : cudaSuccess;
}

void kb_cuda_fill_with_real(const char *call, double value, kb_cuda_site at)
{
    cudart_call outer = cudart_enter(call, at);
    if (value != 0)
        CUDART_MISTAKE(cudaSuccess, KB_CAUSE_FILL_WITH_REAL, .quoted = kb_quote("%g", value));
    cudart_leave(&outer);
}

/* 0x7f7f7f7f says what it means. */
static void check_fill_value(int value)
{
    unsigned byte = (unsigned)value & UCHAR_MAX;
    if ((value < SCHAR_MIN || value > UCHAR_MAX) && (unsigned)value != byte * 0x01010101U &&
        (unsigned)value != byte * 0x0101U)
        CUDART_MISTAKE(cudaSuccess, KB_CAUSE_FILL_OVER_A_BYTE, .quoted = kb_quote("%d", value),
                       .count = byte);
}

cudaError_t cudart_fill(const cudart_transfer *t, int byte)
{
    if (t->width == 0 || t->height == 0)
        return cudaSuccess;
    side to = side_of(t, false);
    CUDART_TRY(check_pointer(t, &to));
    if (!to.allocation) {
        const cudart_allocation *meant = cudart_pointed_to_by(to.rows.start);
        return CUDART_MISTAKE(cudaErrorInvalidValue, KB_CAUSE_MEMSET_ON_HOST,
                              .flags = meant ? KB_HOLDS_POINTER : 0,
                              .target = cudart_describe(meant));
    }
    if (t->element_size <= 1)
        check_fill_value(byte);
    CUDART_TRY(check_bounds(&to));
    if (cudart_is_capturing(t->stream))
        return cudart_capture(
            t->stream, (cudart_step){cudaGraphNodeTypeMemset, .transfer = *t, .value = byte});
    CUDART_TRY(queue_rows(t, &to, NULL, byte));
    return t->is_async || is_on_device(&to) ? cudaSuccess : cudart_finish_stream(t->stream);
}
