#include "patterns/patterns.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "patterns/recipe.h"

static bool generates(const kb_recipe *recipe, const char *source)
{
    char *generated = NULL;
    size_t parameter_count = 0;
    bool same = kb_generate(recipe, &generated, &parameter_count) == KB_OK &&
                strcmp(generated, source) == 0;
    free(generated);
    return same;
}

/* A field lies between its #line and the line before the next one. NULL if it is absent. */
static char *extract_field(const char *source, kb_field field)
{
    char *marker = kb_format("#line 1 \"<%s>\"\n", kb_field_names[field]);
    const char *start = strstr(source, marker);
    start = start ? start + strlen(marker) : NULL;
    free(marker);
    const char *next = start ? strstr(start, "\n#line ") : NULL;
    const char *end = next ? memrchr(start, '\n', (size_t)(next - start)) : NULL;
    return end ? kb_format("%.*s", (int)(end - start), start) : NULL;
}

static bool is_expression_pattern(kb_recipe recipe, const char *source)
{
    char *fields[KB_FIELDS];
    for (int i = 0; i < KB_FIELDS; i++)
        recipe.fields[i] = fields[i] = extract_field(source, (kb_field)i);
    bool same = generates(&recipe, source);
    for (int i = 0; i < KB_FIELDS; i++)
        free(fields[i]);
    return same;
}

const char *kb_pattern_of_source(const char *source, kb_language language)
{
    static const char *const families[] = {[KB_FAMILY_ELEMENTWISE] = "elementwise",
                                           [KB_FAMILY_REDUCE] = "reduce",
                                           [KB_FAMILY_SCAN] = "scan"};
    char name[24];
    char type_name[8];
    char digits[4][8];
    if (sscanf(source, "/* kernelbook pattern: %23s %7s %1[0-9] %7[0-9] %7[0-9] %1[01]", name,
               type_name, digits[0], digits[1], digits[2], digits[3]) != 6)
        return "";
    kb_fit fit = {(kb_form)(digits[0][0] - '0'), strtoul(digits[1], NULL, 10),
                  strtoul(digits[2], NULL, 10)};
    bool apart = digits[3][0] == '1';
    kb_type type = 0;
    while (kb_type_describe(type) && strcmp(kb_type_describe(type)->name, type_name) != 0)
        type++;
    if (!kb_type_describe(type) || fit.form >= KB_FORMS || fit.group == 0)
        return "";

    for (size_t i = 0; i < KB_COUNT(families); i++) {
        kb_recipe recipe = {families[i], (kb_family)i, type, type, language, fit, apart, {0}};
        if (strcmp(name, families[i]) == 0 && is_expression_pattern(recipe, source))
            return families[i];
    }
    kb_recipe recipe;
    for (size_t variant = 0; kb_array_recipe(name, variant, type, &recipe); variant++) {
        recipe.language = language;
        recipe.fit = fit;
        recipe.apart = apart;
        if (generates(&recipe, source))
            return recipe.name;
    }
    return "";
}

const char *kb_pattern_of_label(const char *label)
{
    static const char *const labels[] = {"kb_in ", "kb_out ", "kb_inout ", "kb_array ",
                                         "kb_uploader "};
    static const char *const names[] = {"in", "out", "inout", "array", "uploader"};
    for (size_t i = 0; i < KB_COUNT(labels); i++)
        if (kb_starts_with(label, labels[i]))
            return names[i];
    return "";
}

const char *kb_pattern_field(const char *file)
{
    for (int i = 0; i < KB_FIELDS; i++)
        if (strcmp(file, kb_say("<%s>", kb_field_names[i]).text) == 0)
            return kb_field_names[i];
    return NULL;
}
