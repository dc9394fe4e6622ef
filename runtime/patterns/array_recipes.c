/* The array operations are ordinary recipes, with fixed fields. */
#include <string.h>

#include "base/base.h"
#include "patterns/recipe.h"

typedef struct {
    const char *name;
    kb_family family;
    const char *parameters;
    const char *expression; /* the operation, or the map */
    const char *reduce;
} operation;

#define ARITHMETIC(op)                                                                             \
    {"arithmetic", KB_FAMILY_ELEMENTWISE, "const element *a, const element *b, element *c",        \
     "c[i] = a[i] " op " b[i]", NULL},                                                             \
        {"arithmetic", KB_FAMILY_ELEMENTWISE, "const element *a, element b, element *c",           \
         "c[i] = a[i] " op " b", NULL},                                                            \
    {                                                                                              \
        "arithmetic", KB_FAMILY_ELEMENTWISE, "element a, const element *b, element *c",            \
            "c[i] = a " op " b[i]", NULL                                                           \
    }

static const operation operations[] = {
    {"fill", KB_FAMILY_ELEMENTWISE, "element *x, element value", "x[i] = value", NULL},
    {"arange", KB_FAMILY_ELEMENTWISE, "element *x, element start, element stride",
     "x[i] = start + i * stride", NULL},
    /* For float, for double, and for the integers. */
    {"random", KB_FAMILY_ELEMENTWISE, "element *x, ulong seed", "x[i] = kb_random_float(seed, i)",
     NULL},
    {"random", KB_FAMILY_ELEMENTWISE, "element *x, ulong seed",
     "x[i] = (kb_random_bits(seed, i) >> 11) / (double)(1UL << 53)", NULL},
    {"random", KB_FAMILY_ELEMENTWISE, "element *x, ulong seed", "x[i] = kb_random_bits(seed, i)",
     NULL},
    ARITHMETIC("+"),
    ARITHMETIC("-"),
    ARITHMETIC("*"),
    ARITHMETIC("/"),
    {"sum", KB_FAMILY_REDUCE, "const element *x", "x[i]", "a + b"},
    {"dot", KB_FAMILY_REDUCE, "const element *x, const element *y", "(kb_value)x[i] * y[i]",
     "a + b"},
    /* Written so that a NaN on either side wins. */
    {"min", KB_FAMILY_REDUCE, "const element *x", "x[i]", "a <= b ? a : a > b ? b : a + b"},
    {"max", KB_FAMILY_REDUCE, "const element *x", "x[i]", "a >= b ? a : a < b ? b : a + b"},
    {"matmul", KB_FAMILY_MATMUL, NULL, NULL, NULL},
    {"transpose", KB_FAMILY_TRANSPOSE, NULL, NULL, NULL},
};

static void fill_in(const operation *op, kb_type element, kb_recipe *recipe)
{
    const kb_type_info *info = kb_type_describe(element);
    *recipe =
        (kb_recipe){.name = op->name, .family = op->family, .type = element, .element = element};
    if (!op->expression)
        return;
    recipe->fields[KB_FIELD_PREAMBLE] = info->as_element;
    recipe->fields[KB_FIELD_PARAMETERS] = op->parameters;
    recipe->fields[op->reduce ? KB_FIELD_MAP : KB_FIELD_OPERATION] = op->expression;
    recipe->fields[KB_FIELD_REDUCE] = op->reduce;
    if (strcmp(op->name, "min") == 0) {
        recipe->fields[KB_FIELD_NEUTRAL] = info->most_text;
    } else if (strcmp(op->name, "max") == 0) {
        recipe->fields[KB_FIELD_NEUTRAL] = info->least_text;
    } else if (op->reduce) {
        recipe->fields[KB_FIELD_NEUTRAL] = "0";
        recipe->type = info->sum;
    }
}

bool kb_array_recipe(const char *name, size_t index, kb_type element, kb_recipe *recipe)
{
    for (size_t i = 0; i < KB_COUNT(operations); i++) {
        if (strcmp(operations[i].name, name) == 0 && index-- == 0) {
            fill_in(&operations[i], element, recipe);
            return true;
        }
    }
    return false;
}
