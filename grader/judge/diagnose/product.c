#include "judge/diagnose/product.h"

#include <stdlib.h>

#include "base/base.h"
#include "judge/diagnose/checks.h"

/* Columns in a strip, and the strips whose sums are kept in registers together. */
enum { STRIP = 16, BATCH = 16, BATCH_COLUMNS = STRIP * BATCH };

/* Of one element's tolerance. The usual rounding of a whole strip comes to about a seventh. */
#define SUSPECT_SHARE 0.5

struct product_check {
    case_array *output;
    size_t cols, depth;
    double *weights;         /* r, by column */
    double (*folded)[BATCH]; /* B r for each strip, by batch and then by row of B */
    double *mean_sizes;      /* of the absolute values in each row of B */
    bool right_is_fractional;
    double *left_row;
};

/* Unequal, so that two exchanged elements do not cancel; short, so that whole numbers stay exact.
 */
static double weight_of(uint64_t seed, size_t col)
{
    uint64_t bits = kb_mix(seed, col);
    return (bits >> 63 ? -1 : 1) * (1 + (double)(bits % 256) / 1024);
}

product_check *product_check_create(case_array *output, uint64_t seed)
{
    const spec_array_desc *desc = &output->array.desc;
    size_t cols = desc->cols, depth = desc->product.left->desc.cols;
    product_check *check = kb_alloc(1, sizeof *check);
    *check = (product_check){
        .output = output,
        .cols = cols,
        .depth = depth,
        .weights = kb_alloc(cols, sizeof(double)),
        .folded = kb_alloc(kb_groups_for(cols, BATCH_COLUMNS) * depth, sizeof *check->folded),
        .mean_sizes = kb_alloc(depth, sizeof(double)),
        .left_row = kb_alloc(depth, sizeof(double)),
    };
    for (size_t col = 0; col < cols; col++)
        check->weights[col] = weight_of(seed, col);
    for (size_t k = 0; k < depth; k++) {
        spec_value row = {0};
        for (size_t col = 0; col < cols; col++) {
            double value = spec_at(desc->product.right, k * cols + col);
            check->folded[col / BATCH_COLUMNS * depth + k][col / STRIP % BATCH] +=
                value * check->weights[col];
            spec_add(&row, value);
        }
        check->mean_sizes[k] = row.magnitude / (double)cols;
        check->right_is_fractional |= row.fractional;
    }
    return check;
}

void product_check_free(product_check *check)
{
    if (!check)
        return;
    free(check->weights);
    free(check->folded);
    free(check->mean_sizes);
    free(check->left_row);
    free(check);
}

/* Returns the tolerance of an average element of that row of the product. */
static double load_left_row(product_check *check, size_t row)
{
    const spec_array_desc *desc = &check->output->array.desc;
    spec_value average = {.terms = check->depth, .fractional = check->right_is_fractional};
    for (size_t k = 0; k < check->depth; k++) {
        double value = check->left_row[k] = spec_at(desc->product.left, row * check->depth + k);
        average.magnitude += fabs(value) * check->mean_sizes[k];
        average.fractional = average.fractional || value != floor(value);
    }
    return value_tolerance(desc->type, &average);
}

static void sum_strips(const product_check *check, size_t batch, double *restrict out)
{
    double sums[BATCH] = {0};
    for (size_t k = 0; k < check->depth; k++) {
#pragma GCC unroll 16
        for (size_t strip = 0; strip < BATCH; strip++)
            sums[strip] += check->left_row[k] * check->folded[batch * check->depth + k][strip];
    }
    for (size_t strip = 0; strip < BATCH; strip++)
        out[strip] = sums[strip];
}

static size_t find_wrong_in_row(product_check *check, size_t row, const char *got)
{
    kb_element type = check->output->array.desc.type;
    double allowed = SUSPECT_SHARE * load_left_row(check, row), expected[BATCH] = {0};
    size_t wrong = NO_ELEMENT;
    for (size_t start = 0; start < check->cols && wrong == NO_ELEMENT; start += STRIP) {
        if (start % BATCH_COLUMNS == 0)
            sum_strips(check, start / BATCH_COLUMNS, expected);
        size_t count = KB_MIN(STRIP, check->cols - start);
        double sum = 0;
        for (size_t col = start; col < start + count; col++)
            sum += kb_element_load(type, got, col) * check->weights[col];
        if (!(fabs(sum - expected[start / STRIP % BATCH]) <= allowed))
            wrong = find_wrong_element(check->output, row * check->cols + start, count,
                                       got + start * kb_element_size(type));
    }
    return wrong;
}

size_t product_find_wrong_element(product_check *check, size_t first, size_t count, const void *got)
{
    size_t size = kb_element_size(check->output->array.desc.type), wrong = NO_ELEMENT;
    for (size_t done = 0; done < count && wrong == NO_ELEMENT; done += check->cols)
        wrong =
            find_wrong_in_row(check, (first + done) / check->cols, (const char *)got + done * size);
    return wrong;
}
