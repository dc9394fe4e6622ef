/* Builds a case from a spec's description of it. */
#include "judge/spec/spec_case.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "exercise/exercise.h"

enum { MAX_KEPT_ELEMENTS = 1 << 21, MAX_MADE_ELEMENTS = 1 << 24, MAX_LINES = 1 << 16 };

#define MAX_ELEMENTS ((size_t)1 << 31)

/* What a case that is compared whole may take: bytes that must be held, and terms of sums. */
#define MOST_HELD_BYTES 3e8
#define MOST_TERMS 1.2e9

/* Integers wrap, as they do in a kernel. */
void element_store(kb_element type, void *bytes, size_t index, double value)
{
    if (type == KB_F64)
        ((double *)bytes)[index] = value;
    else if (type == KB_F32)
        ((float *)bytes)[index] = (float)value;
    else if (type == KB_I64)
        ((int64_t *)bytes)[index] = (int64_t)value;
    else if (type == KB_U8)
        ((uint8_t *)bytes)[index] = (uint8_t)(int64_t)value;
    else
        ((uint32_t *)bytes)[index] = (uint32_t)(int64_t)value;
}

void spec_case_misuse(spec_case *c, const char *format, ...)
{
    if (!c->misuse)
        c->misuse = KB_FORMAT_ARGUMENTS(format);
}

double spec_param(const spec_case *c, const char *name, double fallback)
{
    const case_param *param = exercise_case_param(&c->params, name);
    return param ? param->value : fallback;
}

size_t spec_size(spec_case *c, const char *name)
{
    double value = spec_param(c, name, -1);
    if (value >= 0 && value <= (double)MAX_ELEMENTS && value == floor(value))
        return (size_t)value;
    spec_case_misuse(c, "the case needs a whole number for \"%s\"", name);
    return 1;
}

void spec_set(spec_case *c, const char *name, double value)
{
    if (case_set_param(&c->params, name, value) != KB_OK)
        spec_case_misuse(c, "%s", kb_last_error());
}

double spec_random(spec_case *c, double low, double high)
{
    kb_fill fill = {KB_FILL_UNIFORM, KB_F64, low, high, kb_mix(c->seed, SPEC_MAX_ARRAYS)};
    return kb_fill_value(&fill, c->draws++);
}

static kb_fill default_fill(kb_element type, bool integers)
{
    if (type == KB_U8)
        return (kb_fill){KB_FILL_INTEGERS, type, 0, 255, 0};
    if (type == KB_U32)
        return (kb_fill){KB_FILL_INTEGERS, type, 0, 1000, 0};
    if (type == KB_I32 || type == KB_I64)
        return (kb_fill){KB_FILL_INTEGERS, type, -750, 1250, 0};
    if (integers)
        return (kb_fill){KB_FILL_INTEGERS, type, -4, 7, 0};
    return (kb_fill){KB_FILL_UNIFORM, type, -0.75, 1.25, 0};
}

static kb_fill choose_fill(const spec_case *c, const spec_array_desc *desc)
{
    if (desc->zeroed)
        return (kb_fill){.kind = KB_FILL_INTEGERS, .element = desc->type};
    if (desc->role == SPEC_OUTPUT)
        return (kb_fill){.kind = KB_FILL_POISON, .element = desc->type};
    kb_fill fill = default_fill(desc->type, desc->integers || spec_param(c, "integers", 0) != 0);
    /* An end that is left out is 0, unless the other is too: `.low = 0` keeps the usual top. */
    double low = isnan(desc->low) ? 0 : desc->low, high = isnan(desc->high) ? 0 : desc->high;
    bool has_range = low != 0 || high != 0;
    bool has_low = has_range || (desc->marks_unset_range && !isnan(desc->low));
    bool has_high = has_range || (desc->marks_unset_range && !isnan(desc->high));
    fill.low = has_low ? low : spec_param(c, "low", fill.low);
    fill.high = has_high ? high : spec_param(c, "high", fill.high);
    fill.seed = kb_mix(c->seed, c->array_count);
    return fill;
}

static void make_contents(case_array *made)
{
    spec_array *array = &made->array;
    const spec_array_desc *desc = &array->desc;
    void *bytes = kb_alloc(made->size + 1, 1);
    if (desc->generate)
        for (size_t i = 0; i < desc->count; i++)
            element_store(desc->type, bytes, i, desc->generate(i));
    else
        kb_fill_bytes(&array->fill, 0, made->size, bytes);
    array->values = kb_alloc(desc->count + 1, sizeof *array->values);
    for (size_t i = 0; i < desc->count; i++)
        array->values[i] = kb_element_load(desc->type, bytes, i);
    if (desc->generate)
        made->explicit = bytes;
    else
        free(bytes);
}

static bool is_sound_product(const spec_array_desc *desc)
{
    if (!desc->product.left || !desc->product.right || !desc->expect || !desc->cols)
        return false;
    const spec_array_desc *left = &desc->product.left->desc, *right = &desc->product.right->desc;
    return left->cols && right->cols == desc->cols && right->count == left->cols * desc->cols &&
           left->count / left->cols == desc->count / desc->cols;
}

/* A misuse reuses the last slot, so that the spec can run on to its end. */
static case_array *next_array(spec_case *c, const spec_array_desc *desc)
{
    if (spec_case_array(c, desc->name))
        spec_case_misuse(c, "two arrays are named \"%s\"", desc->name);
    if (c->array_count == SPEC_MAX_ARRAYS) {
        spec_case_misuse(c, "a case has at most %d arrays", SPEC_MAX_ARRAYS);
        return &c->arrays[SPEC_MAX_ARRAYS - 1];
    }
    if (desc->count > (desc->generate ? MAX_MADE_ELEMENTS : MAX_ELEMENTS))
        spec_case_misuse(c, "array \"%s\" is too large", desc->name);
    if (desc->cols && desc->count % desc->cols != 0)
        spec_case_misuse(c, "array \"%s\" is not a whole number of rows", desc->name);
    if ((desc->product.left || desc->product.right) && desc->count > 0 && !is_sound_product(desc))
        spec_case_misuse(
            c, "the .product of \"%s\" needs .expect, and .cols that fit on all three matrices",
            desc->name);
    case_array *made = &c->arrays[c->array_count];
    made->array = (spec_array){.desc = *desc, .fill = choose_fill(c, desc)};
    made->array.desc.low = isnan(desc->low) ? 0 : desc->low;
    made->array.desc.high = isnan(desc->high) ? 0 : desc->high;
    if (made->array.fill.low > made->array.fill.high)
        spec_case_misuse(c, "the values of \"%s\" go from %g down to %g; set both low and high",
                         desc->name, made->array.fill.low, made->array.fill.high);
    made->array.generator = kb_generator_of(&made->array.fill);
    made->owner = c;
    made->size = desc->count * kb_element_size(desc->type);
    c->array_count++;
    return made;
}

const spec_array *spec_add_array(spec_case *c, const spec_array_desc *desc)
{
    case_array *made = next_array(c, desc);
    bool is_kept = desc->role != SPEC_OUTPUT && desc->count <= MAX_KEPT_ELEMENTS;
    if (!c->misuse && !c->shapes_only && (is_kept || desc->generate))
        make_contents(made);
    return &made->array;
}

void spec_bytes(spec_case *c, const char *name, const void *bytes, size_t size)
{
    spec_array_desc desc = {.role = SPEC_INOUT, .name = name, .type = KB_U8, .count = size};
    case_array *made = next_array(c, &desc);
    if (!c->misuse)
        made->explicit = memcpy(kb_alloc(size + 1, 1), bytes, size);
}

void spec_returns(spec_case *c, spec_value value)
{
    c->expects_return = true;
    c->returns = value;
}

void spec_prints(spec_case *c, const char *format, ...)
{
    if (c->line_count == MAX_LINES) {
        spec_case_misuse(c, "a case prints at most %d lines", MAX_LINES);
        return;
    }
    char **line = KB_PUSH(c->lines, c->line_count);
    *line = KB_FORMAT_ARGUMENTS(format);
}

void spec_device(spec_case *c, const kb_device_info *info)
{
    if (c->device_count == SPEC_MAX_DEVICES)
        spec_case_misuse(c, "a case has at most %d devices", SPEC_MAX_DEVICES);
    else
        c->devices[c->device_count++] = *info;
}

void spec_integrated(spec_case *c)
{
    c->is_integrated = true;
}

void spec_count(spec_case *c)
{
    c->wants_counts = true;
}

void spec_allow_host_work(spec_case *c)
{
    c->allows_host_work = true;
}

static spec_case *set_up(const spec_functions *spec, const exercise_case *params, uint64_t seed,
                         bool shapes_only)
{
    spec_case *c = kb_alloc(1, sizeof *c);
    c->params = *params;
    c->seed = kb_mix(seed, kb_hash(params->name, strlen(params->name)));
    c->shapes_only = shapes_only;
    spec->setup(c);
    return c;
}

spec_case *spec_case_create(const spec_functions *spec, const exercise_case *params, uint64_t seed)
{
    return set_up(spec, params, seed, false);
}

size_t spec_case_weight(const spec_functions *spec, const exercise_case *params)
{
    spec_case *c = set_up(spec, params, 0, true);
    size_t weight = c->line_count;
    for (size_t i = 0; i < c->array_count; i++)
        weight += c->arrays[i].array.desc.count;
    spec_case_free(c);
    return weight;
}

/* Judged by two elements. A few elements cannot cost more than a few passes over the inputs. */
static double reference_terms(const spec_array_desc *desc)
{
    enum { FEW_ELEMENTS = 16, EARLY_ELEMENT = 1 << 16 };
    if (!desc->expect || desc->product.left || desc->count <= FEW_ELEMENTS)
        return 0;
    size_t first = desc->expect(0).terms,
           later = desc->expect(KB_MIN(desc->count / 2, EARLY_ELEMENT)).terms;
    return (double)KB_MAX(first, later) * (double)desc->count;
}

bool spec_case_is_affordable(spec_case *c)
{
    double held = 0, terms = 0;
    for (const case_array *array = c->arrays; array < c->arrays + c->array_count; array++) {
        const spec_array_desc *desc = &array->array.desc;
        held += desc->role != SPEC_INPUT ? (double)array->size : 0;
        held += desc->expect_all && !desc->expect ? (double)desc->count * sizeof *array->all : 0;
        terms += reference_terms(desc);
    }
    return held <= MOST_HELD_BYTES && terms <= MOST_TERMS;
}

void spec_case_free(spec_case *c)
{
    for (size_t i = 0; i < c->array_count; i++) {
        free(c->arrays[i].array.values);
        free(c->arrays[i].explicit);
        free(c->arrays[i].all);
        free(c->arrays[i].got);
    }
    for (size_t i = 0; i < c->line_count; i++)
        free(c->lines[i]);
    free(c->lines);
    free(c->misuse);
    free(c->broken_rule);
    free(c->deduction_reason);
    free(c);
}

case_array *spec_case_array(spec_case *c, const char *name)
{
    for (size_t i = 0; i < c->array_count; i++)
        if (strcmp(c->arrays[i].array.desc.name, name) == 0)
            return &c->arrays[i];
    return NULL;
}

void *case_array_initial(const case_array *array)
{
    void *out = kb_alloc(array->size + 1, 1);
    if (array->explicit)
        memcpy(out, array->explicit, array->size);
    else
        kb_fill_bytes(&array->array.fill, 0, array->size, out);
    return out;
}

bool case_array_is_checked(const case_array *array)
{
    return array->array.desc.expect || array->array.desc.expect_all;
}

spec_value case_array_expected(case_array *array, size_t index)
{
    const spec_array_desc *desc = &array->array.desc;
    if (desc->expect)
        return desc->expect(index);
    if (!array->all) {
        array->all = kb_alloc(desc->count + 1, sizeof *array->all);
        desc->expect_all(array->all);
    }
    return spec_exactly(array->all[index]);
}
