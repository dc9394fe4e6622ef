/* Making, viewing and copying arrays. */
#include "base/base.h"
#include "patterns/recipe.h"

kb_phrase kb_array_title(kb_type type, const kb_shape *shape)
{
    kb_phrase title = kb_say("%s", kb_type_describe(type)->name);
    for (size_t i = 0; i < shape->rank; i++)
        title = kb_say("%s[%zu]", title.text, shape->sides[i]);
    return title;
}

/* Fills in everything but the buffer. */
static kb_status measure(const kb_device *dev, kb_type type, kb_shape shape, kb_array *out)
{
    KB_TRY(kb_check_type(dev, type));
    if (shape.rank < 1 || shape.rank > KB_MAX_RANK)
        return kb_fail(KB_INVALID, "an array has 1 to %d dimensions, not %zu; use KB_SHAPE(...)",
                       KB_MAX_RANK, shape.rank);
    size_t size = kb_type_size(type);
    for (size_t i = 0; i < shape.rank; i++) {
        if (shape.sides[i] > PTRDIFF_MAX || __builtin_mul_overflow(size, shape.sides[i], &size))
            return kb_fail(KB_NO_MEMORY, "a %s array is too large; check for a negative side",
                           kb_array_title(type, &shape).text);
    }
    *out = (kb_array){.type = type, .shape = shape, .count = size / kb_type_size(type)};
    return KB_OK;
}

static kb_status clear(kb_array *out)
{
    if (!out)
        return kb_fail(KB_INVALID, "the new array's place is NULL; pass the address of a kb_array");
    *out = (kb_array){0};
    return KB_OK;
}

static kb_status create(kb_device *dev, kb_type type, kb_shape shape, const void *host, bool copy,
                        kb_array *out)
{
    kb_array array = {0};
    KB_TRY(clear(out));
    KB_TRY(measure(dev, type, shape, &array));
    kb_phrase label = kb_say("kb_array %s", kb_array_title(type, &shape).text);
    /* No buffer is empty, so an empty array has one element that it never uses. */
    kb_buffer_desc desc = {.size = KB_MAX(array.count, 1) * kb_type_size(type),
                           .label = label.text};
    if (copy && array.count > 0) {
        if (!host)
            return kb_fail(KB_INVALID, "kb_array_from_host: the data for %s is NULL",
                           kb_array_title(type, &shape).text);
        desc.flags = KB_COPY_HOST;
        desc.host = host;
    }
    KB_TRY(kb_buffer_create(dev, &desc, &array.buffer));
    *out = array;
    return KB_OK;
}

kb_status kb_array_empty(kb_device *dev, kb_type type, kb_shape shape, kb_array *out)
{
    return create(dev, type, shape, NULL, false, out);
}

kb_status kb_array_from_host(kb_device *dev, kb_type type, kb_shape shape, const void *host,
                             kb_array *out)
{
    return create(dev, type, shape, host, true, out);
}

kb_status kb_array_zeros(kb_device *dev, kb_type type, kb_shape shape, kb_array *out)
{
    KB_TRY(kb_array_empty(dev, type, shape, out));
    kb_status status = kb_buffer_zero(out->buffer);
    if (status != KB_OK)
        kb_array_destroy(out);
    return status;
}

static kb_status view(kb_buffer *buffer, kb_type type, kb_shape shape, const char *where,
                      kb_array *out)
{
    kb_device *dev = kb_buffer_device(buffer);
    if (!dev)
        return kb_fail(KB_INVALID,
                       "%s: the array's buffer was never made, or is already destroyed; check the "
                       "status of the call that made it",
                       where);
    kb_array array = {0};
    KB_TRY(measure(dev, type, shape, &array));
    if (array.count > kb_buffer_size(buffer) / kb_type_size(type))
        return kb_fail(KB_INVALID,
                       "%s: %s needs %zu bytes, but the buffer holds %zu; use a smaller shape",
                       where, kb_array_title(type, &shape).text, array.count * kb_type_size(type),
                       kb_buffer_size(buffer));
    array.buffer = buffer;
    *out = array;
    return KB_OK;
}

kb_status kb_array_view(kb_buffer *buffer, kb_type type, kb_shape shape, kb_array *out)
{
    KB_TRY(clear(out));
    return view(buffer, type, shape, __func__, out);
}

kb_status kb_check_array(const kb_array *array, const char *where)
{
    if (!array)
        return kb_fail(KB_INVALID, "%s: the array is NULL; pass the address of a kb_array", where);
    kb_array same = {0};
    KB_TRY(view(array->buffer, array->type, array->shape, where, &same));
    if (same.count != array->count)
        return kb_fail(KB_INVALID,
                       "%s: the array's .count is %zu, but its shape has %zu; reshape it with "
                       "kb_array_view",
                       where, array->count, same.count);
    return KB_OK;
}

kb_status kb_array_to_host(const kb_array *array, void *host, size_t size)
{
    KB_TRY(kb_check_array(array, __func__));
    size_t needed = array->count * kb_type_size(array->type);
    if (size < needed)
        return kb_fail(
            KB_INVALID,
            "kb_array_to_host: the array's %zu elements take %zu bytes, but the size given "
            "is %zu; it counts bytes",
            array->count, needed, size);
    return kb_buffer_read(array->buffer, host, needed);
}

void kb_array_destroy(kb_array *array)
{
    if (!array)
        return;
    kb_buffer_destroy(array->buffer);
    *array = (kb_array){0};
}
