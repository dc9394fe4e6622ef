/* What spec_review() may call. */
#include <string.h>

#include "base/base.h"
#include "diagnostic/diagnostic.h"
#include "judge/spec/spec_case.h"

const void *spec_result(spec_case *c, const char *name)
{
    static const max_align_t zeros[1024];
    const case_array *array = spec_case_array(c, name);
    if (array && array->got)
        return array->got;
    spec_case_misuse(c, "there is no result named \"%s\"", name);
    return zeros;
}

const kb_call *spec_call(const spec_run *run, kb_call_kind kind, size_t index)
{
    for (size_t i = 0; i < run->log->call_count; i++) {
        const kb_call *call = &run->log->calls[i];
        if (call->kind == kind && call->status == KB_OK && index-- == 0)
            return call;
    }
    return NULL;
}

static void append_without_arguments(kb_text *text, const char *format)
{
    for (const char *mark; (mark = strchr(format, '%'));) {
        kb_text_append(text, format, (size_t)(mark - format));
        format = mark + 1 + strspn(mark + 1, "#0123456789-+ '.*hlLjzt");
        kb_text_printf(text, "%c", *format == '%' ? '%' : '?');
        format += *format != '\0';
    }
    kb_text_printf(text, "%s", format);
}

char *spec_case_word_rule(const spec_case *c, const char *format, va_list args)
{
    char *worded = kb_in_words_of(c->language, format);
    kb_text rule = {0};
    if (c->params.hidden)
        append_without_arguments(&rule, worded);
    else
        kb_text_vprintf(&rule, worded, args);
    free(worded);
    return kb_text_take(&rule);
}

void spec_require(spec_case *c, bool holds, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (!holds && !c->broken_rule)
        c->broken_rule = spec_case_word_rule(c, format, args);
    va_end(args);
}

void spec_require_no_leaks(spec_case *c, const spec_run *run)
{
    const kb_leftovers *alive = &run->log->alive;
    bool closing_freed_all = alive->devices == 0 && spec_call(run, KB_CALL_DEVICE_CLOSE, 0);
    if (c->broken_rule || closing_freed_all)
        return;
    spec_require(c, alive->devices == 0, "a device is still open; call kb_device_close()");
    spec_require(c, alive->buffers == 0,
                 "%zu buffer(s) were never destroyed, among them \"%s\"; call kb_buffer_destroy()",
                 alive->buffers, alive->first_buffer);
    spec_require(c, alive->events == 0,
                 "%zu event(s) were never destroyed; call kb_event_destroy()", alive->events);
    spec_require(c, alive->queues == 0,
                 "%zu queue(s) were never destroyed; call kb_queue_destroy()", alive->queues);
    c->leaked = c->broken_rule != NULL;
}

void spec_require_own_device_work(spec_case *c, const spec_run *run)
{
    const kb_call *launch;
    for (size_t i = 0; (launch = spec_call(run, KB_CALL_LAUNCH, i)); i++)
        spec_require(c, !*launch->pattern || !launch->from_source,
                     "the runtime's ready-made %s kernel ran; the task is to build your own",
                     launch->pattern);
    spec_require(c, run->downloads == 0,
                 "%zu bytes were read back to the host; finish the work on the device",
                 run->downloaded_bytes);
    spec_require_no_leaks(c, run);
}

void spec_prefer(spec_case *c, bool holds, double share, const char *format, ...)
{
    if (!(share > 0 && share <= 1))
        spec_case_misuse(c, "a deduction's share must be above 0 and at most 1");
    if (holds || share <= c->deduction)
        return;
    c->deduction = share;
    free(c->deduction_reason);
    va_list args;
    va_start(args, format);
    c->deduction_reason = spec_case_word_rule(c, format, args);
    va_end(args);
}

void spec_prefer_coalesced_loads(spec_case *c, const kb_cost_counts *counts, double share)
{
    double fetched = counts->load_sectors * KB_COST_SECTOR / fmax(1, counts->load_bytes);
    spec_prefer(c, fetched <= 2, share,
                "the loads are not coalesced: they fetch %.1f times the bytes that they use; let "
                "neighbouring threads read neighbouring elements",
                fetched);
}

const kb_call *spec_origin(const spec_run *run, kb_object_id object)
{
    for (size_t i = 0; i < run->log->call_count; i++) {
        const kb_call *call = &run->log->calls[i];
        if (call->status == KB_OK && (call->object == object || call->event == object))
            return call;
    }
    return NULL;
}

void spec_require_mapped_uploads(spec_case *c, const spec_run *run)
{
    spec_require(c, !spec_call(run, KB_CALL_WRITE, 0),
                 "kb_buffer_write() has the driver do the staging; store through a map instead");
    const kb_call *made;
    for (size_t i = 0; (made = spec_call(run, KB_CALL_BUFFER_CREATE, i)); i++) {
        spec_require(c, strcmp(made->pattern, "uploader") != 0,
                     "this exercise builds a part of the uploader, so it cannot use it");
        spec_require(c, !(made->flags & (KB_COPY_HOST | KB_USE_HOST)),
                     "a buffer was created from host memory; store through a map instead");
    }
}

size_t spec_created_bytes(const spec_run *run, unsigned properties)
{
    size_t bytes = 0;
    const kb_call *made;
    for (size_t i = 0; (made = spec_call(run, KB_CALL_BUFFER_CREATE, i)); i++)
        bytes += (made->properties & properties) == properties ? made->size : 0;
    return bytes;
}

void spec_prefer_usage_flags(spec_case *c, const spec_run *run, double share)
{
    const unsigned all = KB_USAGE_KERNEL | KB_USAGE_COPY_SOURCE | KB_USAGE_COPY_DESTINATION;
    const kb_call *made;
    for (size_t i = 0; (made = spec_call(run, KB_CALL_BUFFER_CREATE, i)); i++)
        spec_prefer(c, made->usage != 0 && made->usage != all, share,
                    "the buffer of %zu bytes allows every use; list its own in .usage", made->size);
}
