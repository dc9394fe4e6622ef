/* Arrays as matrices: the product and the transpose. */
#include "base/base.h"
#include "patterns/store.h"

static size_t rows_of(const kb_array *matrix)
{
    return matrix->shape.sides[0];
}

static size_t cols_of(const kb_array *matrix)
{
    return matrix->shape.sides[1];
}

static size_t round_up(size_t value, size_t multiple)
{
    return kb_groups_for(value, multiple) * multiple;
}

static kb_status launch(kb_program *program, const char *name, const kb_launch_desc *desc)
{
    kb_kernel *kernel = NULL;
    KB_TRY(kb_program_kernel(program, name, &kernel));
    return kb_launch(kernel, desc);
}

/* Gives the matrix itself if it has that shape, and else a copy that zeros fill out to it. */
static kb_status pad(kb_program *program, const kb_recipe *recipe, const kb_array *matrix,
                     kb_shape to, kb_scratch kind, kb_arg *out)
{
    kb_buffer *padded = matrix->buffer;
    size_t count = to.sides[0] * to.sides[1];
    if (count != matrix->count) {
        KB_TRY(kb_scratch_borrow(kb_buffer_device(matrix->buffer), kind,
                                 count * kb_type_size(matrix->type), &padded));
        kb_launch_desc desc = {.groups = {to.sides[0]},
                               .threads = {recipe->fit.group},
                               .args = {kb_buf(matrix->buffer), kb_buf(padded),
                                        kb_ulong(rows_of(matrix)), kb_ulong(cols_of(matrix)),
                                        kb_ulong(to.sides[1])}};
        KB_TRY(launch(program, "kb_pad", &desc));
    }
    *out = kb_buf(padded);
    return KB_OK;
}

/* Each strip packs b for itself, so it is cut into few pieces: just enough to share out evenly. */
static size_t strip_height(const kb_device *dev, size_t m, size_t strips)
{
    enum { PIECES_FOR_A_CORE = 4, LEAST = 96, ROWS_AT_ONCE = 6 };
    size_t wanted = (size_t)PIECES_FOR_A_CORE * KB_MAX(kb_device_describe(dev)->compute_units, 1);
    return round_up(KB_MAX(kb_groups_for(m, kb_groups_for(wanted, strips)), LEAST), ROWS_AT_ONCE);
}

static kb_status multiply(kb_device *dev, const kb_array *a, const kb_array *b, const kb_array *c)
{
    size_t m = rows_of(a), n = cols_of(b), k = cols_of(a);
    kb_recipe recipe;
    kb_program *program = NULL;
    kb_array_recipe("matmul", 0, a->type, &recipe);
    KB_TRY(kb_recipe_build(dev, &recipe, &(kb_use){.sides = {m, n, k}}, &program));

    kb_launch_desc desc = {.threads = {recipe.fit.group},
                           .args = {kb_buf(a->buffer), kb_buf(b->buffer), kb_buf(c->buffer),
                                    kb_ulong(m), kb_ulong(n), kb_ulong(k)}};
    size_t width = kb_recipe_side(&recipe) * recipe.fit.items, height = width;
    if (recipe.fit.form == KB_FORM_CPU) {
        height = strip_height(dev, m, kb_groups_for(n, width));
        desc.args[6] = kb_ulong(height);
    } else if (recipe.fit.form == KB_FORM_TUNED) {
        size_t depth = round_up(k, KB_PRODUCT_DEPTH), b_width = round_up(n, 4);
        KB_TRY(pad(program, &recipe, a, KB_SHAPE(m, depth), KB_SCRATCH_PADDED_A, &desc.args[0]));
        KB_TRY(
            pad(program, &recipe, b, KB_SHAPE(depth, b_width), KB_SCRATCH_PADDED_B, &desc.args[1]));
        width = height = 32 * recipe.fit.items;
        desc.args[5] = kb_ulong(depth);
        desc.args[6] = kb_ulong(b_width);
    }
    desc.groups[0] = kb_groups_for(m, height) * kb_groups_for(n, width);
    return launch(program, "kb_matmul", &desc);
}

static kb_status transpose(kb_device *dev, const kb_array *in, const kb_array *out)
{
    kb_recipe recipe;
    kb_program *program = NULL;
    kb_array_recipe("transpose", 0, in->type, &recipe);
    KB_TRY(kb_recipe_build(dev, &recipe, &(kb_use){0}, &program));
    size_t side = recipe.fit.items;
    kb_launch_desc desc = {
        .groups = {kb_groups_for(rows_of(in), side) * kb_groups_for(cols_of(in), side)},
        .threads = {recipe.fit.group},
        .args = {kb_buf(in->buffer), kb_buf(out->buffer), kb_ulong(rows_of(in)),
                 kb_ulong(cols_of(in))}};
    return launch(program, "kb_transpose", &desc);
}

/* Checks the operands, and gives the result's shape. A transpose has no `b`. */
static kb_status shape_of_result(const kb_array *a, const kb_array *b, const char *where,
                                 kb_shape *out)
{
    KB_TRY(kb_check_array(a, where));
    if (b) {
        KB_TRY(kb_check_array(b, where));
        if (a->type != b->type || a->shape.rank != 2 || b->shape.rank != 2 ||
            cols_of(a) != rows_of(b))
            return kb_fail_pair(a, b, where, "they must be [m][k] and [k][n], of one type");
    } else if (a->shape.rank != 2) {
        return kb_fail(KB_INVALID, "%s: the array has %zu dimension(s), but a matrix has 2", where,
                       a->shape.rank);
    }
    *out = b ? KB_SHAPE(rows_of(a), cols_of(b)) : KB_SHAPE(cols_of(a), rows_of(a));
    return KB_OK;
}

static kb_status compute_into(const kb_array *a, const kb_array *b, const char *where,
                              const kb_array *out)
{
    kb_array wanted = {0};
    KB_TRY(shape_of_result(a, b, where, &wanted.shape));
    KB_TRY(kb_check_array(out, where));
    wanted.type = a->type;
    if (out->type != a->type || out->shape.rank != 2 || rows_of(out) != rows_of(&wanted) ||
        cols_of(out) != cols_of(&wanted))
        return kb_fail_pair(&wanted, out, where,
                            "the first is the result, and must fit the second");
    if (out->buffer == a->buffer || (b && out->buffer == b->buffer))
        return kb_fail(KB_INVALID, "%s: the result needs a buffer of its own", where);
    if (out->count == 0)
        return KB_OK;
    kb_device *dev = kb_buffer_device(a->buffer);
    return b ? kb_scratch_return(dev, multiply(dev, a, b, out)) : transpose(dev, a, out);
}

static kb_status compute_new(const kb_array *a, const kb_array *b, const char *where, kb_array *out)
{
    if (!out || out == a || out == b)
        return kb_fail(KB_INVALID, "%s: the result needs a kb_array of its own", where);
    *out = (kb_array){0};
    kb_shape shape = {0};
    KB_TRY(shape_of_result(a, b, where, &shape));
    KB_TRY(kb_array_empty(kb_buffer_device(a->buffer), a->type, shape, out));
    kb_status status = compute_into(a, b, where, out);
    if (status != KB_OK)
        kb_array_destroy(out);
    return status;
}

kb_status kb_array_matmul(const kb_array *a, const kb_array *b, kb_array *out)
{
    static const kb_array missing;
    return compute_new(a, b ? b : &missing, __func__, out);
}

kb_status kb_array_matmul_into(const kb_array *a, const kb_array *b, const kb_array *out)
{
    return b ? compute_into(a, b, __func__, out) : kb_check_array(b, __func__);
}

kb_status kb_array_transpose(const kb_array *a, kb_array *out)
{
    return compute_new(a, NULL, __func__, out);
}

kb_status kb_array_transpose_into(const kb_array *a, const kb_array *out)
{
    return compute_into(a, NULL, __func__, out);
}
