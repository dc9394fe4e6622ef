/* The kernels that are made from expressions, as recipes. */
#include "base/base.h"
#include "patterns/recipe.h"

kb_status kb_elementwise(kb_device *dev, const kb_elementwise_desc *desc)
{
    if (!desc)
        return kb_fail(KB_INVALID, "kb_elementwise: the descriptor is NULL");
    kb_recipe recipe = {.name = "elementwise",
                        .family = KB_FAMILY_ELEMENTWISE,
                        .fields = {[KB_FIELD_PREAMBLE] = desc->preamble,
                                   [KB_FIELD_PARAMETERS] = desc->parameters,
                                   [KB_FIELD_OPERATION] = desc->operation}};
    kb_use use = {desc->count, desc->args, false, NULL, desc->source, desc->microseconds};
    return kb_recipe_run(dev, recipe, &use);
}

kb_status kb_reduce(kb_device *dev, const kb_reduce_desc *desc, void *result)
{
    if (!desc || !result)
        return kb_fail(KB_INVALID, "kb_reduce: the %s is NULL; pass the address of one",
                       desc ? "result" : "descriptor");
    kb_recipe recipe = {.name = "reduce",
                        .family = KB_FAMILY_REDUCE,
                        .type = desc->type,
                        .element = desc->type,
                        .fields = {[KB_FIELD_PREAMBLE] = desc->preamble,
                                   [KB_FIELD_PARAMETERS] = desc->parameters,
                                   [KB_FIELD_NEUTRAL] = desc->neutral,
                                   [KB_FIELD_REDUCE] = desc->reduce,
                                   [KB_FIELD_MAP] = desc->map}};
    kb_use use = {desc->count, desc->args, false, result, desc->source, desc->microseconds};
    return kb_recipe_run(dev, recipe, &use);
}

kb_status kb_scan(kb_device *dev, const kb_scan_desc *desc, void *total)
{
    if (!desc)
        return kb_fail(KB_INVALID, "kb_scan: the descriptor is NULL");
    kb_recipe recipe = {.name = "scan",
                        .family = KB_FAMILY_SCAN,
                        .type = desc->type,
                        .element = desc->type,
                        .fields = {[KB_FIELD_PREAMBLE] = desc->preamble,
                                   [KB_FIELD_PARAMETERS] = desc->parameters,
                                   [KB_FIELD_NEUTRAL] = desc->neutral,
                                   [KB_FIELD_SCAN] = desc->scan,
                                   [KB_FIELD_MAP] = desc->map,
                                   [KB_FIELD_OUTPUT] = desc->output}};
    kb_use use = {desc->count, desc->args,   desc->exclusive,
                  total,       desc->source, desc->microseconds};
    return kb_recipe_run(dev, recipe, &use);
}
