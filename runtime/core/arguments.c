/* Makes a launch's arguments, and checks them against the kernel's parameters. */
#include "core/internal.h"
#include "diagnostic/diagnostic.h"

enum { MAX_VALUE_SIZE = 4096, LOCAL_ALIGNMENT = 16 };

kb_arg kb_buf(kb_buffer *buffer)
{
    return (kb_arg){KB_ARG_BUFFER, sizeof(uint64_t), {.buffer = buffer}};
}

kb_arg kb_int(int32_t value)
{
    return (kb_arg){KB_ARG_INTEGER, sizeof value, {.i32 = value}};
}

kb_arg kb_uint(uint32_t value)
{
    return kb_int((int32_t)value);
}

kb_arg kb_long(int64_t value)
{
    return (kb_arg){KB_ARG_INTEGER, sizeof value, {.i64 = value}};
}

kb_arg kb_ulong(uint64_t value)
{
    return kb_long((int64_t)value);
}

kb_arg kb_float(float value)
{
    return (kb_arg){KB_ARG_FLOAT, sizeof value, {.f32 = value}};
}

kb_arg kb_double(double value)
{
    return (kb_arg){KB_ARG_FLOAT, sizeof value, {.f64 = value}};
}

kb_arg kb_bytes(const void *value, size_t size)
{
    return (kb_arg){KB_ARG_BYTES, size, {.bytes = value}};
}

kb_arg kb_local(size_t size)
{
    return (kb_arg){KB_ARG_LOCAL, size, {0}};
}

static kb_phrase describe(const kb_kernel *kernel, kb_arg_kind kind, size_t size)
{
    if (kind == KB_ARG_BUFFER)
        return kb_say("a buffer");
    if (kind == KB_ARG_LOCAL)
        return kb_say("%s memory", kb_words(kernel->program->language)->shared);
    if (kind == KB_ARG_FLOAT && size >= sizeof(float))
        return kb_say("a %s", size == sizeof(float) ? "float" : "double");
    if (size == 0)
        return kb_say("a value");
    return kb_say("%s %zu-byte %s", size == 8 ? "an" : "a", size,
                  kind == KB_ARG_INTEGER ? "integer" : "value");
}

static const char *maker_of(const kb_param *param)
{
    if (param->kind == KB_ARG_BUFFER)
        return "kb_buf()";
    if (param->kind == KB_ARG_LOCAL)
        return "kb_local()";
    if (param->kind == KB_ARG_INTEGER && param->size >= 4)
        return param->size == 4 ? "kb_int() or kb_uint()" : "kb_long() or kb_ulong()";
    if (param->kind == KB_ARG_FLOAT && param->size >= 4)
        return param->size == 4 ? "kb_float()" : "kb_double()";
    return "kb_bytes() with a variable of the parameter's type";
}

static bool is_value(kb_arg_kind kind)
{
    return kind == KB_ARG_INTEGER || kind == KB_ARG_FLOAT || kind == KB_ARG_BYTES;
}

static bool fits(const kb_arg *arg, const kb_param *param)
{
    if (param->kind == KB_ARG_NONE)
        return param->size == 0 || param->size == arg->size;
    if (!is_value(param->kind) || !is_value(arg->kind))
        return param->kind == arg->kind;
    if (param->size == 0) /* a typedef, say, that the driver does not explain */
        return param->kind == KB_ARG_BYTES || param->kind == arg->kind;
    return param->size == arg->size && (arg->kind == param->kind || arg->kind == KB_ARG_BYTES);
}

/* Whether the argument is sound in itself. */
static kb_status check_contents(const kb_device *dev, const kb_arg *arg, const char *where)
{
    if (arg->kind == KB_ARG_BUFFER) {
        KB_TRY(kb_handle_check(KB_HANDLE_BUFFER, arg->as.buffer, where));
        if (arg->as.buffer->device != dev)
            return kb_fail(KB_INVALID,
                           "%s: %s belongs to another open device (%s); create it on the kernel's "
                           "(%s)",
                           where, kb_buffer_name(arg->as.buffer).text,
                           arg->as.buffer->device->info.id, dev->info.id);
    } else if (arg->kind == KB_ARG_LOCAL) {
        if (arg->size == 0)
            return kb_fail(KB_INVALID, "%s: kb_local(0) is empty; ask for at least 1 byte", where);
    } else if (arg->kind == KB_ARG_BYTES) {
        if (!arg->as.bytes || arg->size == 0 || arg->size > MAX_VALUE_SIZE)
            return kb_fail(KB_INVALID,
                           "%s: kb_bytes() has %s and size %zu; give it a value of 1 to %d bytes, "
                           "and put anything larger in a buffer",
                           where, arg->as.bytes ? "an address" : "NULL", arg->size, MAX_VALUE_SIZE);
    } else if (arg->kind >= KB_ARG_IN && arg->kind <= KB_ARG_INOUT) {
        return kb_fail(KB_INVALID, "%s is host memory, which kb_launch does not copy; call kb_run",
                       where);
    } else if (!is_value(arg->kind) || (arg->size != 4 && arg->size != 8)) {
        return kb_fail(KB_INVALID,
                       "%s is not an argument; make it with kb_buf(), kb_int() or the like", where);
    }
    return KB_OK;
}

static kb_status check_argument(const kb_kernel *kernel, const kb_arg *arg, size_t position,
                                const kb_param *param)
{
    kb_phrase where =
        param->name[0]
            ? kb_say("kernel \"%.120s\", .args[%zu] (%s)", kernel->name, position, param->name)
            : kb_say("kernel \"%.120s\", .args[%zu]", kernel->name, position);
    KB_TRY(check_contents(kernel->program->device, arg, where.text));
    if (fits(arg, param))
        return KB_OK;
    return kb_fail(KB_INVALID,
                   "%s: the kernel takes %s, but was given %s; check the order, or use %s",
                   where.text, describe(kernel, param->kind, param->size).text,
                   describe(kernel, arg->kind, arg->size).text, maker_of(param));
}

static kb_status fail_count(const kb_kernel *kernel, size_t given, bool dropped_local)
{
    kb_text names = {0};
    for (size_t i = 0; i < kernel->param_count && kernel->params[i].name[0]; i++)
        kb_text_printf(&names, "%s%s", i ? ", " : " (", kernel->params[i].name);
    kb_fail(KB_INVALID,
            "kernel \"%s\" takes %zu argument%s%s%s, but .args has %zu%s; give one for each "
            "parameter, in order",
            kernel->name, kernel->param_count, kernel->param_count == 1 ? "" : "s",
            kb_text_string(&names), names.length ? ")" : "", given,
            dropped_local ? " besides kb_local(), which is no parameter in CUDA" : "");
    kb_text_free(&names);
    return KB_INVALID;
}

/* Saturates rather than overflows. */
static size_t add_aligned(size_t total, size_t size)
{
    size_t padding = -total % LOCAL_ALIGNMENT;
    if (__builtin_add_overflow(total, padding, &total) ||
        __builtin_add_overflow(total, size, &total))
        return SIZE_MAX;
    return total;
}

static kb_status check_local_memory(const kb_kernel *kernel, size_t dynamic)
{
    const kb_device_info *info = &kernel->program->device->info;
    const kb_vocabulary *words = kb_words(kernel->program->language);
    if (dynamic <= info->local_memory && kernel->local_memory <= info->local_memory - dynamic)
        return KB_OK;
    return kb_fail(KB_INVALID,
                   "kernel \"%s\": a %s needs %zu bytes of %s memory for its own arrays and "
                   "%zu for kb_local(), but %s has %zu; use smaller tiles or %ss",
                   kernel->name, words->group, kernel->local_memory, words->shared, dynamic,
                   info->name, info->local_memory, words->group);
}

kb_status kb_plan_arguments(const kb_kernel *kernel, const kb_launch_desc *desc,
                            kb_launch_plan *plan)
{
    bool cuda = kernel->program->language == KB_CUDA;
    size_t given = KB_MAX_ARGS;
    while (given > 0 && desc->args[given - 1].kind == KB_ARG_NONE)
        given--;

    size_t positions[KB_MAX_ARGS];
    size_t count = 0;
    size_t dynamic = 0;
    for (size_t i = 0; i < given; i++) {
        bool local = desc->args[i].kind == KB_ARG_LOCAL;
        if (local)
            dynamic = add_aligned(dynamic, desc->args[i].size);
        if (!local || !cuda)
            positions[count++] = i;
    }
    if (count != kernel->param_count)
        return fail_count(kernel, count, count != given);
    for (size_t i = 0; i < count; i++) {
        plan->args[i] = desc->args[positions[i]];
        bool is_null = plan->args[i].kind == KB_ARG_BUFFER && !plan->args[i].as.buffer;
        bool is_address =
            plan->args[i].kind == KB_ARG_ADDRESS && kernel->program->device->backend->extras;
        if (((is_null && desc->extras) || is_address) && kernel->params[i].kind == KB_ARG_BUFFER)
            continue;
        KB_TRY(check_argument(kernel, &plan->args[i], positions[i], &kernel->params[i]));
    }
    plan->dynamic_shared = cuda ? dynamic : 0;
    return check_local_memory(kernel, dynamic);
}
