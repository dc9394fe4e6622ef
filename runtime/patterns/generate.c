/* Turns a recipe into source. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "patterns/parameters.h"
#include "patterns/recipe.h"
#include "patterns/templates.h"

enum { MAX_FIELD_LENGTH = 1 << 16 };

const char *const kb_field_names[KB_FIELDS] = {
    "preamble", "parameters", "operation", "neutral", "reduce", "scan", "map", "output",
};

static const struct {
    const char *word, *opencl, *cuda;
} dialect[] = {
    {"kernel", "__kernel void", "extern \"C\" __global__ void"},
    {"function", "", "__device__"},
    {"global", "__global", ""},
    {"shared", "__local", "__shared__"},
    {"local", "__local", ""},
    {"barrier", "barrier(CLK_LOCAL_MEM_FENCE)", "__syncthreads()"},
    {"thread", "get_local_id(0)", "threadIdx.x"},
    {"group", "get_group_id(0)", "blockIdx.x"},
    {"groups", "get_num_groups(0)", "gridDim.x"},
    {"bounded", "__kernel __attribute__((reqd_work_group_size(KB_GROUP, 1, 1))) void",
     "extern \"C\" __global__ void __launch_bounds__(KB_GROUP, KB_RESIDENT)"},
    {"restrict", "restrict", "__restrict__"},
    {"fullbarrier", "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)", "__syncthreads()"},
    {"fence", "mem_fence(CLK_GLOBAL_MEM_FENCE)", "__threadfence()"},
    {"add", "atomic_add", "atomicAdd"},
    {"lower", "atomic_min", "atomicMin"},
    {"word", "ulong", "unsigned long long"},
    {"wideadd", "atom_add", "atomicAdd"},
    {"wideswap", "atom_xchg", "atomicExch"},
    {"wideatomics", "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable", ""},
};

/* A tile kernel works on the user's values, or on the totals of a stage before it. */
typedef struct {
    const char *name, *what, *inputs, *load, *store;
} stage;

static const stage stages[] = {
    {"values", "the values", "$arguments", "kb_map($names n, i)",
     "kb_output($names n, i, kb_item)"},
    {"totals", "totals", "$global kb_value *values,", "values[i]", "values[i] = kb_item"},
};

typedef struct {
    const kb_recipe *recipe;
    const stage *stage;
    kb_parameters parameters;
    char side[24], vector[16], wide[16];
    kb_text out;
} generator;

static void expand(generator *gen, const char *text);

static void substitute(generator *gen, const char *word, size_t length)
{
    const struct {
        const char *word, *value;
        bool is_template;
    } bindings[] = {
        {"declarations", kb_text_string(&gen->parameters.declarations), false},
        {"arguments",
         kb_text_string(gen->recipe->apart ? &gen->parameters.restricted
                                           : &gen->parameters.declarations),
         false},
        {"names", kb_text_string(&gen->parameters.names), false},
        {"type", kb_type_describe(gen->recipe->type)->name, false},
        {"side", gen->side, false},
        {"vector", gen->vector, false},
        {"wide", gen->wide, false},
        {"stage", gen->stage->name, false},
        {"what", gen->stage->what, false},
        {"inputs", gen->stage->inputs, true},
        {"load", gen->stage->load, true},
        {"store", gen->stage->store, true},
    };
    for (size_t i = 0; i < KB_COUNT(bindings); i++) {
        if (kb_is_word(word, length, bindings[i].word) && bindings[i].is_template)
            expand(gen, bindings[i].value);
        else if (kb_is_word(word, length, bindings[i].word))
            kb_text_printf(&gen->out, "%s", bindings[i].value);
    }
    for (size_t i = 0; i < KB_COUNT(dialect); i++)
        if (kb_is_word(word, length, dialect[i].word))
            kb_text_printf(&gen->out, "%s",
                           gen->recipe->language == KB_CUDA ? dialect[i].cuda : dialect[i].opencl);
}

/* Writes the field that `word` names and the rest of the template's line, and gives what follows.
 */
static const char *insert_field(generator *gen, const char *word, size_t length)
{
    kb_field field = gen->recipe->family == KB_FAMILY_SCAN ? KB_FIELD_SCAN : KB_FIELD_REDUCE;
    for (int i = 0; i < KB_FIELDS; i++)
        if (kb_is_word(word, length, kb_field_names[i]))
            field = (kb_field)i;
    const char *text = field == KB_FIELD_PARAMETERS ? kb_text_string(&gen->parameters.declarations)
                                                    : gen->recipe->fields[field];
    const char *next = strchr(word, '\n') + 1;
    kb_text_printf(&gen->out, "#line 1 \"<%s>\"\n%s\n%.*s", kb_field_names[field], text,
                   (int)(next - word - length), word + length);

    size_t line = 2;
    for (size_t i = 0; i < gen->out.length; i++)
        line += gen->out.data[i] == '\n';
    kb_text_printf(&gen->out, "#line %zu \"<generated>\"\n", line);
    return next;
}

static void expand(generator *gen, const char *text)
{
    while (*text) {
        size_t plain = strcspn(text, "$@");
        kb_text_append(&gen->out, text, plain);
        text += plain;
        if (!*text)
            break;
        const char *word = text + 1;
        size_t length = 0;
        while (islower((unsigned char)word[length]))
            length++;
        if (*text == '@') {
            text = insert_field(gen, word, length);
        } else {
            size_t before = gen->out.length;
            substitute(gen, word, length);
            text = word + length;
            text += gen->out.length == before && *text == ' '; /* nothing needs no space */
        }
    }
}

static void expand_template(generator *gen, const kb_template *template)
{
    for (size_t i = 0; i < (template->for_each_stage ? KB_COUNT(stages) : 1); i++) {
        gen->stage = &stages[i];
        expand(gen, template->text);
    }
}

static kb_status check_fields(const kb_recipe *recipe)
{
    static const unsigned required[KB_FAMILIES] = {
        [KB_FAMILY_ELEMENTWISE] = 1 << KB_FIELD_OPERATION,
        [KB_FAMILY_REDUCE] = 1 << KB_FIELD_NEUTRAL | 1 << KB_FIELD_REDUCE | 1 << KB_FIELD_MAP,
        [KB_FAMILY_SCAN] =
            1 << KB_FIELD_NEUTRAL | 1 << KB_FIELD_SCAN | 1 << KB_FIELD_MAP | 1 << KB_FIELD_OUTPUT,
    };
    static const char *const examples[KB_FIELDS] = {
        [KB_FIELD_OPERATION] = "y[i] = 2 * x[i]",
        [KB_FIELD_NEUTRAL] = "0",
        [KB_FIELD_REDUCE] = "a + b",
        [KB_FIELD_SCAN] = "a + b",
        [KB_FIELD_MAP] = "x[i]",
        [KB_FIELD_OUTPUT] = "y[i] = item",
    };
    for (int i = 0; i < KB_FIELDS; i++) {
        const char *text = recipe->fields[i] ? recipe->fields[i] : "";
        if ((required[recipe->family] >> i & 1) && !text[strspn(text, " \t\r\n")])
            return kb_fail(KB_INVALID, "kb_%s: .%s is missing; give one, such as \"%s\"",
                           recipe->name, kb_field_names[i], examples[i]);
        if (strlen(text) > MAX_FIELD_LENGTH || strstr(text, "#line"))
            return kb_fail(KB_INVALID, "kb_%s: .%s must have at most %d bytes, and no #line",
                           recipe->name, kb_field_names[i], MAX_FIELD_LENGTH);
    }
    return KB_OK;
}

static bool mentions(const kb_recipe *recipe, const char *word)
{
    for (int i = 0; i < KB_FIELDS; i++)
        if (recipe->fields[i] && strstr(recipe->fields[i], word))
            return true;
    return false;
}

static void write_source(generator *gen)
{
    const kb_recipe *recipe = gen->recipe;
    kb_text_printf(&gen->out, "/* kernelbook pattern: %s %s %d %zu %zu %d */\n", recipe->name,
                   kb_type_describe(recipe->element)->name, (int)recipe->fit.form,
                   recipe->fit.group, recipe->fit.items, recipe->apart);
    if (recipe->language == KB_CUDA)
        expand(gen, kb_template_cuda);
    if (mentions(recipe, "kb_random"))
        expand(gen, kb_template_random);
    if (recipe->fields[KB_FIELD_PREAMBLE])
        expand(gen, kb_template_preamble);
    kb_text_printf(&gen->out,
                   "\n#define KB_GROUP %zu /* threads in a group */\n"
                   "#define KB_ITEMS %zu /* values for each thread */\n",
                   recipe->fit.group, recipe->fit.items);
    if (recipe->fit.form == KB_FORM_CPU && recipe->fields[KB_FIELD_MAP])
        kb_text_printf(&gen->out, "#define KB_ANY_ORDER %d\n", kb_recipe_takes_any_order(recipe));
    for (const kb_template *next = kb_templates_for(recipe); next->text; next++)
        expand_template(gen, next);
}

kb_status kb_generate(const kb_recipe *recipe, char **source, size_t *parameter_count)
{
    *source = NULL;
    KB_TRY(check_fields(recipe));
    generator gen = {.recipe = recipe, .stage = stages};
    snprintf(gen.side, sizeof gen.side, "%zu", kb_recipe_side(recipe));
    snprintf(gen.vector, sizeof gen.vector, "%s4", kb_type_describe(recipe->type)->name);
    snprintf(gen.wide, sizeof gen.wide, "%s16", kb_type_describe(recipe->type)->name);
    kb_status status =
        kb_parameters_read(recipe->fields[KB_FIELD_PARAMETERS], recipe->language, &gen.parameters);
    if (status == KB_OK) {
        write_source(&gen);
        *source = kb_text_take(&gen.out);
        *parameter_count = gen.parameters.count;
    }
    kb_parameters_free(&gen.parameters);
    return status;
}
