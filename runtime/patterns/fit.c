/* Chooses the kernel and its sizes for a device. docs/speed.md has what the choices achieve. */
#include <ctype.h>
#include <string.h>

#include "base/base.h"
#include "patterns/recipe.h"

enum { TUNED_GROUP = 512, TUNED_LOCAL_MEMORY = 48 << 10, CPU_CHUNK = 16384 };

/* The tuned kernels have groups that wait for, or read from, other groups. OpenCL does not promise
 * that this works, but NVIDIA's GPUs and the simulator do. */
static bool runs_tuned_kernels(const kb_device_info *info)
{
    return (info->type == KB_DEVICE_SIMULATOR || info->capability_major >= 6) &&
           info->max_group_threads >= TUNED_GROUP && info->max_threads[0] >= TUNED_GROUP &&
           info->local_memory >= TUNED_LOCAL_MEMORY;
}

/* A power of four. */
static size_t portable_group(const kb_device_info *info)
{
    enum { LARGEST = 256, LOCAL_BYTES_PER_THREAD = 72 }; /* the most that any pattern needs */
    size_t group = LARGEST;
    while (group > 1 && (group > info->max_group_threads || group > info->max_threads[0] ||
                         group * LOCAL_BYTES_PER_THREAD >= info->local_memory))
        group /= 4;
    return group;
}

size_t kb_recipe_side(const kb_recipe *recipe)
{
    return (size_t)1 << __builtin_ctzl(recipe->fit.group) / 2;
}

static bool equal_but_for_spaces(const char *text, const char *wanted)
{
    for (; *text; text++)
        if (!isspace((unsigned char)*text) && *text != *wanted++)
            return false;
    return !*wanted;
}

bool kb_recipe_takes_any_order(const kb_recipe *recipe)
{
    static const char *const commutative[] = {
        "a+b",      "a*b",      "a&b",       "a|b",       "a^b",
        "a&&b",     "a||b",     "a<b?a:b",   "a>b?a:b",   "a<=b?a:a>b?b:a+b",
        "min(a,b)", "max(a,b)", "fmin(a,b)", "fmax(a,b)", "a>=b?a:a<b?b:a+b",
    };
    const char *text =
        recipe->fields[recipe->family == KB_FAMILY_SCAN ? KB_FIELD_SCAN : KB_FIELD_REDUCE];
    for (size_t i = 0; text && i < KB_COUNT(commutative); i++)
        if (equal_but_for_spaces(text, commutative[i]))
            return true;
    return false;
}

static bool is_wide(const kb_recipe *recipe)
{
    return kb_type_size(recipe->type) == 8;
}

static kb_fit fit_expression(const kb_device_info *info, const kb_recipe *recipe)
{
    if (info->type == KB_DEVICE_CPU)
        return (kb_fit){KB_FORM_CPU, 1, CPU_CHUNK};
    if (recipe->family == KB_FAMILY_ELEMENTWISE)
        return (kb_fit){KB_FORM_PORTABLE, portable_group(info), 4};
    /* A scan's items are odd, so that the threads' runs start in different banks. */
    if (runs_tuned_kernels(info) && recipe->family == KB_FAMILY_SCAN)
        return (kb_fit){KB_FORM_TUNED, 256, is_wide(recipe) ? 19 : 43};
    if (runs_tuned_kernels(info) && kb_recipe_takes_any_order(recipe))
        return (kb_fit){KB_FORM_TUNED, TUNED_GROUP, is_wide(recipe) ? 8 : 16};
    return (kb_fit){KB_FORM_PORTABLE, portable_group(info), is_wide(recipe) ? 7 : 15};
}

static kb_fit fit_transpose(const kb_device_info *info, const kb_recipe *recipe)
{
    if (info->type == KB_DEVICE_CPU)
        return (kb_fit){KB_FORM_CPU, 1, 32};
    if (runs_tuned_kernels(info))
        return (kb_fit){KB_FORM_PORTABLE, TUNED_GROUP, 64};
    kb_recipe square = *recipe;
    square.fit.group = portable_group(info);
    return (kb_fit){KB_FORM_PORTABLE, square.fit.group,
                    KB_MIN(2 * kb_recipe_side(&square), square.fit.group)};
}

static kb_fit fit_product(const kb_device_info *info, const kb_recipe *recipe,
                          const size_t sides[3])
{
    enum { LARGE_TILE = 128, WORTH_PADDING = 256 };
    size_t m = sides[0], n = sides[1], k = sides[2];
    if (info->type == KB_DEVICE_CPU)
        return (kb_fit){KB_FORM_CPU, 1, 64};
    bool needs_padding = k % KB_PRODUCT_DEPTH != 0 || n % 4 != 0;
    if (!runs_tuned_kernels(info) || kb_type_size(recipe->type) != 4 || k == 0 ||
        (needs_padding && KB_MIN(m, n) < WORTH_PADDING))
        return (kb_fit){KB_FORM_PORTABLE, portable_group(info), 4};
    size_t large_tiles = kb_groups_for(m, LARGE_TILE) * kb_groups_for(n, LARGE_TILE);
    bool fills_device = KB_MIN(m, n) > LARGE_TILE / 2 && large_tiles >= info->compute_units;
    return (kb_fit){KB_FORM_TUNED, 128, fills_device ? 4 : 2};
}

kb_fit kb_recipe_fit(const kb_device_info *info, const kb_recipe *recipe, const size_t sides[3])
{
    if (recipe->family == KB_FAMILY_MATMUL)
        return fit_product(info, recipe, sides);
    if (recipe->family == KB_FAMILY_TRANSPOSE)
        return fit_transpose(info, recipe);
    return fit_expression(info, recipe);
}
