/* Checks a launch's groups and threads against the device and the kernel. */
#include <string.h>

#include "base/base.h"
#include "core/internal.h"
#include "diagnostic/diagnostic.h"

size_t kb_groups_for(size_t items, size_t threads)
{
    return threads ? items / threads + (items % threads != 0) : 0;
}

/* SIZE_MAX if it overflows. */
static size_t volume(const size_t sides[3])
{
    size_t product = 1;
    for (int i = 0; i < 3; i++)
        if (__builtin_mul_overflow(product, sides[i], &product))
            return SIZE_MAX;
    return product;
}

/* "256", or "16 x 16 = 256". */
static kb_phrase shape(const size_t sides[3])
{
    if (sides[1] == 1 && sides[2] == 1)
        return kb_say("%zu", sides[0]);
    kb_phrase product = sides[2] == 1 ? kb_say("%zu x %zu", sides[0], sides[1])
                                      : kb_say("%zu x %zu x %zu", sides[0], sides[1], sides[2]);
    return volume(sides) == SIZE_MAX ? product : kb_say("%s = %zu", product.text, volume(sides));
}

/* Turns the unused dimensions into 1. */
static kb_status read_sides(const kb_kernel *kernel, const char *field, const size_t given[3],
                            size_t sides[3], unsigned *dimensions)
{
    unsigned used = 3;
    while (used > 1 && given[used - 1] == 0)
        used--;
    for (unsigned i = 0; i < 3; i++) {
        sides[i] = i < used ? given[i] : 1;
        if (sides[i] == 0)
            return kb_fail(KB_INVALID,
                           "kernel \"%s\": .%s[%u] is 0; it must be at least 1 (with no work to "
                           "do, skip the launch)",
                           kernel->name, field, i);
        if (sides[i] > PTRDIFF_MAX)
            return kb_fail(KB_INVALID,
                           "kernel \"%s\": .%s[%u] is %zu, which looks like the negative number "
                           "%td; check how it is computed",
                           kernel->name, field, i, sides[i], (ptrdiff_t)sides[i]);
    }
    *dimensions = KB_MAX(*dimensions, used);
    return KB_OK;
}

static kb_status check_group(const kb_kernel *kernel, const size_t threads[3])
{
    const kb_device_info *info = &kernel->program->device->info;
    const char *group = kb_words(kernel->program->language)->group;
    if (volume(threads) > info->max_group_threads)
        return kb_fail(KB_INVALID,
                       "kernel \"%s\": a %s of %s threads is too large, as %s allows %zu; use "
                       "smaller %ss, and more of them",
                       kernel->name, group, shape(threads).text, info->name,
                       info->max_group_threads, group);
    for (int i = 0; i < 3; i++)
        if (threads[i] > info->max_threads[i])
            return kb_fail(KB_INVALID,
                           "kernel \"%s\": .threads[%d] is %zu, but %s allows %zu along that "
                           "dimension; use smaller %ss, and more of them",
                           kernel->name, i, threads[i], info->name, info->max_threads[i], group);
    const size_t *required = kernel->required_threads;
    if (required[0] && memcmp(required, threads, sizeof kernel->required_threads) != 0)
        return kb_fail(KB_INVALID,
                       "kernel \"%s\": the group has %s threads, but reqd_work_group_size asks for "
                       "%s; make them agree",
                       kernel->name, shape(threads).text, shape(required).text);
    if (kernel->max_group_threads && volume(threads) > kernel->max_group_threads)
        return kb_fail(KB_INVALID,
                       "kernel \"%s\": the %s has %s threads, but this kernel's registers or "
                       "launch bounds allow %zu; use smaller %ss",
                       kernel->name, group, shape(threads).text, kernel->max_group_threads, group);
    return KB_OK;
}

static kb_status check_grid(const kb_kernel *kernel, const kb_launch_plan *plan)
{
    const kb_device_info *info = &kernel->program->device->info;
    const char *group = kb_words(kernel->program->language)->group;
    for (int i = 0; i < 3; i++)
        if (plan->groups[i] > info->max_groups[i])
            return kb_fail(KB_INVALID,
                           "kernel \"%s\": .groups[%d] is %zu, but %s allows %zu along that "
                           "dimension; give each %s more work",
                           kernel->name, i, plan->groups[i], info->name, info->max_groups[i],
                           group);
    if (volume(plan->groups) > PTRDIFF_MAX / volume(plan->threads))
        return kb_fail(KB_INVALID,
                       "kernel \"%s\": %s %ss of %s threads are too many to count; launch fewer",
                       kernel->name, shape(plan->groups).text, group, shape(plan->threads).text);
    return KB_OK;
}

kb_status kb_plan_geometry(const kb_kernel *kernel, const kb_launch_desc *desc,
                           kb_launch_plan *plan)
{
    KB_TRY(read_sides(kernel, "threads", desc->threads, plan->threads, &plan->dimensions));
    KB_TRY(read_sides(kernel, "groups", desc->groups, plan->groups, &plan->dimensions));
    KB_TRY(check_group(kernel, plan->threads));
    return check_grid(kernel, plan);
}
