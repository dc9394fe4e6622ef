/* Builds a recipe for a device, once. */
#include <stdlib.h>

#include "base/base.h"
#include "patterns/store.h"

size_t kb_count_arguments(const kb_arg *args)
{
    size_t count = KB_MAX_ARGS;
    while (count > 0 && args[count - 1].kind == KB_ARG_NONE)
        count--;
    return count;
}

static bool buffers_differ(const kb_arg *args)
{
    size_t count = args ? kb_count_arguments(args) : 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (args[i].kind == KB_ARG_BUFFER && args[j].kind == KB_ARG_BUFFER &&
                args[i].as.buffer == args[j].as.buffer)
                return false;
    return true;
}

static kb_status build(kb_device *dev, const kb_recipe *recipe, const kb_use *use)
{
    kb_built built = {0};
    KB_TRY(kb_generate(recipe, &built.source, &built.parameter_count));
    kb_program_desc desc = {
        .path = "<generated>", .source = built.source, .language = recipe->language, .keep = true};
    kb_status status = kb_program_build(dev, &desc, &built.program);
    if (status == KB_OK)
        kb_store_add(dev, recipe, built);
    else if (use->source)
        *use->source = built.source;
    else
        free(built.source);
    return status == KB_BUILD_FAILED ? kb_explain_build(recipe) : status;
}

kb_status kb_recipe_build(kb_device *dev, kb_recipe *recipe, const kb_use *use, kb_program **out)
{
    KB_TRY(kb_check_type(dev, recipe->type));
    recipe->language = kb_device_language(dev);
    recipe->fit = kb_recipe_fit(kb_device_describe(dev), recipe, use->sides);
    recipe->apart = buffers_differ(use->args);
    if (!kb_store_find(dev, recipe))
        KB_TRY(build(dev, recipe, use));

    const kb_built *built = kb_store_find(dev, recipe);
    *out = built->program;
    if (use->source)
        *use->source = kb_strdup(built->source);
    if (use->args && kb_count_arguments(use->args) != built->parameter_count)
        return kb_fail(KB_INVALID,
                       "kb_%s: .parameters declares %zu, but .args has %zu; give one for each, in "
                       "order, and the length in .count",
                       recipe->name, built->parameter_count, kb_count_arguments(use->args));
    return KB_OK;
}
