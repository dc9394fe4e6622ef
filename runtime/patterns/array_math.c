/* Computing with arrays. */
#include <math.h>
#include <string.h>

#include "base/base.h"
#include "patterns/recipe.h"

/* One element, of any type. */
typedef union {
    float f32;
    double f64;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    uint8_t u8;
} scalar;

static double from_scalar(kb_type type, const scalar *value)
{
    switch (type) {
    case KB_FLOAT:
        return value->f32;
    case KB_DOUBLE:
        return value->f64;
    case KB_INT:
        return value->i32;
    case KB_UINT:
        return value->u32;
    case KB_LONG:
        return (double)value->i64;
    case KB_ULONG:
        return (double)value->u64;
    default:
        return value->u8;
    }
}

/* A negative integer wraps around. `storage` must outlive the argument. */
static kb_arg scalar_argument(kb_type type, double number, scalar *storage)
{
    if (type == KB_FLOAT)
        return kb_float((float)number);
    if (type == KB_DOUBLE)
        return kb_double(number);
    uint64_t bits = number < 0 ? -(uint64_t)-number : (uint64_t)number;
    if (type == KB_UCHAR) {
        storage->u8 = (uint8_t)bits;
        return kb_bytes(storage, 1);
    }
    return kb_type_size(type) == 8 ? kb_ulong(bits) : kb_uint((uint32_t)bits);
}

static kb_status check_number(kb_type type, double number, const char *where)
{
    const kb_type_info *info = kb_type_describe(type);
    if (info->real || (number == floor(number) && number >= info->lowest && number < info->limit))
        return KB_OK;
    return kb_fail(
        KB_INVALID,
        "%s: an array of %s cannot hold %.17g; use a whole number that fits, or another type",
        where, info->name, number);
}

static kb_status run(const kb_array *over, const char *name, size_t variant,
                     const kb_arg args[KB_MAX_ARGS], double *out)
{
    kb_recipe recipe;
    scalar result = {.u64 = 0};
    kb_array_recipe(name, variant, over->type, &recipe);
    kb_use use = {.count = over->count, .args = args, .result = &result};
    KB_TRY(kb_recipe_run(kb_buffer_device(over->buffer), recipe, &use));
    if (out)
        *out = from_scalar(recipe.type, &result);
    return KB_OK;
}

kb_status kb_array_fill(const kb_array *array, double value)
{
    KB_TRY(kb_check_array(array, __func__));
    KB_TRY(check_number(array->type, value, __func__));
    scalar storage;
    kb_arg args[KB_MAX_ARGS] = {kb_buf(array->buffer),
                                scalar_argument(array->type, value, &storage)};
    return run(array, "fill", 0, args, NULL);
}

kb_status kb_array_arange(const kb_array *array, double start, double step)
{
    KB_TRY(kb_check_array(array, __func__));
    KB_TRY(check_number(array->type, start, __func__));
    KB_TRY(check_number(array->type, fabs(step), __func__));
    if (array->count > 0)
        KB_TRY(check_number(array->type, start + step * (double)(array->count - 1), __func__));
    scalar storage[2];
    kb_arg args[KB_MAX_ARGS] = {kb_buf(array->buffer),
                                scalar_argument(array->type, start, &storage[0]),
                                scalar_argument(array->type, step, &storage[1])};
    return run(array, "arange", 0, args, NULL);
}

kb_status kb_array_random(const kb_array *array, uint64_t seed)
{
    KB_TRY(kb_check_array(array, __func__));
    size_t variant = array->type == KB_FLOAT ? 0 : array->type == KB_DOUBLE ? 1 : 2;
    kb_arg args[KB_MAX_ARGS] = {kb_buf(array->buffer), kb_ulong(seed)};
    return run(array, "random", variant, args, NULL);
}

kb_status kb_fail_pair(const kb_array *a, const kb_array *b, const char *where, const char *rule)
{
    return kb_fail(KB_INVALID, "%s: the arrays are %s and %s, but %s", where,
                   kb_array_title(a->type, &a->shape).text, kb_array_title(b->type, &b->shape).text,
                   rule);
}

static kb_status check_alike(const kb_array *a, const kb_array *b, const char *where)
{
    KB_TRY(kb_check_array(a, where));
    KB_TRY(kb_check_array(b, where));
    if (a->type != b->type || a->shape.rank != b->shape.rank ||
        memcmp(a->shape.sides, b->shape.sides, a->shape.rank * sizeof *a->shape.sides) != 0)
        return kb_fail_pair(a, b, where, "they must have one type and shape");
    return KB_OK;
}

/* `a` or `b` is NULL where `number` stands. */
static kb_status arithmetic(const kb_array *a, char op, const kb_array *b, double number,
                            const char *where, kb_array *out)
{
    static const char operators[] = "+-*/";
    const kb_array *like = a ? a : b;
    bool in_place = out && (out == a || out == b);
    if (out && !in_place)
        *out = (kb_array){0};
    KB_TRY(a && b ? check_alike(a, b, where) : kb_check_array(like, where));
    KB_TRY(check_number(like->type, number, where));
    if (!op || !strchr(operators, op))
        return kb_fail(KB_INVALID, "%s: the operator must be '+', '-', '*' or '/'", where);
    if (op == '/' && !b && number == 0 && !kb_type_describe(like->type)->real)
        return kb_fail(KB_INVALID, "%s: integers cannot be divided by 0", where);
    if (!in_place)
        KB_TRY(kb_array_empty(kb_buffer_device(like->buffer), like->type, like->shape, out));

    scalar storage;
    kb_arg constant = scalar_argument(like->type, number, &storage);
    kb_arg args[KB_MAX_ARGS] = {a ? kb_buf(a->buffer) : constant, b ? kb_buf(b->buffer) : constant,
                                kb_buf(out->buffer)};
    size_t variant = 3 * (size_t)(strchr(operators, op) - operators) + (!b ? 1 : !a ? 2 : 0);
    kb_status status = run(like, "arithmetic", variant, args, NULL);
    if (status != KB_OK && !in_place)
        kb_array_destroy(out);
    return status;
}

kb_status kb_array_op(const kb_array *a, char op, const kb_array *b, kb_array *out)
{
    if (!a || !b)
        return kb_check_array(NULL, __func__);
    return arithmetic(a, op, b, 0, __func__, out);
}

kb_status kb_array_op_scalar(const kb_array *a, char op, double b, kb_array *out)
{
    return arithmetic(a, op, NULL, b, __func__, out);
}

kb_status kb_scalar_op_array(double a, char op, const kb_array *b, kb_array *out)
{
    return arithmetic(NULL, op, b, a, __func__, out);
}

static kb_status reduce(const char *name, const kb_array *a, const kb_array *b, const char *where,
                        double *out)
{
    KB_TRY(kb_check_array(a, where));
    if (!out)
        return kb_fail(KB_INVALID, "%s: the result's place is NULL; pass a double's address",
                       where);
    kb_arg args[KB_MAX_ARGS] = {kb_buf(a->buffer), b ? kb_buf(b->buffer) : (kb_arg){0}};
    return run(a, name, 0, args, out);
}

kb_status kb_array_sum(const kb_array *array, double *out)
{
    return reduce("sum", array, NULL, __func__, out);
}

kb_status kb_array_min(const kb_array *array, double *out)
{
    return reduce("min", array, NULL, __func__, out);
}

kb_status kb_array_max(const kb_array *array, double *out)
{
    return reduce("max", array, NULL, __func__, out);
}

kb_status kb_array_dot(const kb_array *a, const kb_array *b, double *out)
{
    KB_TRY(check_alike(a, b, __func__));
    return reduce("dot", a, b, __func__, out);
}
