/* Compares what came back with what the spec expects. */
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/diagnose/checks.h"
#include "judge/diagnose/mismatch.h"

static bool is_real(kb_element type)
{
    return type == KB_F32 || type == KB_F64;
}

/* Adding n terms in any order errs by at most n roundings of their absolute sum. Errors mostly
 * cancel, so a long sum is held to the square root of that, with room to spare. */
double value_tolerance(kb_element type, const spec_value *expected)
{
    double rounding = (type == KB_F32 ? FLT_EPSILON : DBL_EPSILON) / 2;
    if (!is_real(type) || (!expected->fractional && expected->magnitude <= 1 / rounding))
        return expected->tolerance;
    double terms = (double)expected->terms;
    double roundings = fmin(terms + 2, 3 + 2 * sqrt(terms));
    return expected->tolerance + roundings * rounding * expected->magnitude;
}

static double as_stored(kb_element type, double value)
{
    max_align_t stored;
    element_store(type, &stored, 0, value);
    return kb_element_load(type, &stored, 0);
}

bool value_is_right(kb_element type, double got, const spec_value *expected)
{
    return expected->is_free || got == as_stored(type, expected->value) ||
           fabs(got - expected->value) <= value_tolerance(type, expected);
}

char *value_describe(kb_element type, const spec_value *expected)
{
    double tolerance = value_tolerance(type, expected);
    int digits = type == KB_F32 ? 8 : 16;
    double value = as_stored(type, expected->value);
    return tolerance > 0 ? kb_format("%.*g (within %.2g)", digits, value, tolerance)
                         : kb_format("%.*g", digits, value);
}

char *element_name(const spec_array_desc *desc, size_t index)
{
    if (desc->cols)
        return kb_format("%s[%zu][%zu]", desc->name, index / desc->cols, index % desc->cols);
    return kb_format("%s[%zu]", desc->name, index);
}

/* This runs for each of up to 2^26 elements, nearly all of which are exactly right. */
size_t find_wrong_element(case_array *array, size_t first, size_t count, const void *got)
{
    const spec_array_desc desc = array->array.desc;
    for (size_t i = 0; i < count; i++) {
        spec_value expected =
            desc.expect ? desc.expect(first + i) : case_array_expected(array, first + i);
        if (desc.type == KB_F32 && ((const float *)got)[i] == (float)expected.value)
            continue;
        if (desc.type == KB_I32 && ((const int32_t *)got)[i] == expected.value)
            continue;
        if (!value_is_right(desc.type, kb_element_load(desc.type, got, i), &expected))
            return first + i;
    }
    return NO_ELEMENT;
}

bool compare_output(case_array *array, const kb_call *launch, kb_language language, decision *d)
{
    return find_wrong_element(array, 0, array->array.desc.count, array->got) == NO_ELEMENT ||
           decide_mismatch(array, launch, language, d);
}

bool compare_element(case_array *array, size_t index, const void *got, decision *d)
{
    kb_element type = array->array.desc.type;
    max_align_t aligned;
    memcpy(&aligned, got, kb_element_size(type));
    spec_value expected = case_array_expected(array, index);
    if (value_is_right(type, kb_element_load(type, &aligned, 0), &expected))
        return true;
    char *sentence = mismatch_describe_element(array, index, &aligned);
    decide(d, VERDICT_WRONG, KB_FINDING_MISMATCH, "%s", sentence);
    free(sentence);
    return advise(d, "The smaller cases passed. Look for a fixed limit, an index that overflows "
                     "its type, or one computed in floating point.");
}

bool compare_input(const case_array *array, decision *d)
{
    const spec_array_desc *desc = &array->array.desc;
    unsigned char *initial = case_array_initial(array);
    size_t byte = 0;
    while (byte < array->size && initial[byte] == array->got[byte])
        byte++;
    if (byte < array->size) {
        size_t index = byte / kb_element_size(desc->type);
        char *name = element_name(desc, index);
        decide(d, VERDICT_UNSAFE, KB_FINDING_INPUT_MODIFIED,
               "the input %s was changed from %.8g to %.8g", name,
               kb_element_load(desc->type, initial, index),
               kb_element_load(desc->type, array->got, index));
        advise(d, "The caller still needs its inputs; work in memory of your own.");
        free(name);
    }
    free(initial);
    return byte == array->size;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Both lists are sorted. Finds the first line that only one of them has. */
static void find_odd_lines(char *const *wanted, size_t wanted_count, char *const *got,
                           size_t got_count, const char **missing, const char **extra)
{
    for (size_t w = 0, g = 0; w < wanted_count || g < got_count;) {
        int order = w == wanted_count ? 1 : g == got_count ? -1 : strcmp(wanted[w], got[g]);
        if (order < 0 && !*missing)
            *missing = wanted[w];
        if (order > 0 && !*extra)
            *extra = got[g];
        w += order <= 0;
        g += order >= 0;
    }
}

bool compare_printed(const spec_case *c, const char *output, decision *d)
{
    char *text = kb_strdup(output);
    char **lines = NULL;
    size_t count = 0;
    for (char *rest = text; rest && *rest;) {
        char *line = strsep(&rest, "\n");
        *KB_PUSH(lines, count) = line;
    }
    if (count > 0)
        qsort(lines, count, sizeof *lines, by_text);
    qsort(c->lines, c->line_count, sizeof *c->lines, by_text);
    const char *missing = NULL, *extra = NULL;
    find_odd_lines(c->lines, c->line_count, lines, count, &missing, &extra);
    if (missing || extra) {
        kb_text message = {0};
        if (count == c->line_count)
            kb_text_printf(&message, "the printed lines are not the expected ones");
        else
            kb_text_printf(&message, "%zu line%s printed, instead of %zu", count,
                           count == 1 ? " was" : "s were", c->line_count);
        if (missing)
            kb_text_printf(&message, "\nmissing:    \"%s\"", missing);
        if (extra)
            kb_text_printf(&message, "\nunexpected: \"%.200s\"", extra);
        decide(d, VERDICT_WRONG, KB_FINDING_MISMATCH, "%s", message.data);
        advise(d, "The lines may come in any order, but each must match exactly and end in \\n.");
        kb_text_free(&message);
    }
    free(lines);
    free(text);
    return !missing && !extra;
}
