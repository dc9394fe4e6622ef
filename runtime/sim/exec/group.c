/* A group's storage, which is reused by the groups that follow it. */
#include <stdlib.h>
#include <string.h>

#include "sim/exec/machine.h"

/* One spare row, since a narrow register is handled through a type that could be wide. */
static size_t row_count(const sim_launch *launch)
{
    return (size_t)launch->code->register_count + 2;
}

size_t sim_group_size(const sim_launch *launch)
{
    size_t warp =
        sizeof(sim_warp) + 2 * launch->private_size + row_count(launch) * sizeof(sim_lanes);
    return launch->warp_count * warp + 8 * launch->local_size;
}

/* There is room for a whole last word. */
static void poison(char *bytes, size_t size)
{
    uint32_t *words = (uint32_t *)bytes;
    for (size_t i = 0; i <= size / sizeof *words; i++)
        words[i] = KB_POISON;
}

static char *poisoned(size_t size)
{
    char *bytes = kb_alloc(size + sizeof(uint32_t), 1);
    poison(bytes, size);
    return bytes;
}

static void set_all_lanes(sim_warp *warp, uint32_t row, bool is_wide, uint64_t value)
{
    for (unsigned lane = 0; lane < SIM_LANES; lane++)
        sim_set_lane(warp, row, is_wide, lane, value);
}

/* Nothing ever writes to these registers. */
static void set_constants_and_arguments(sim_warp *warp)
{
    const sim_launch *launch = warp->launch;
    const sim_code *code = launch->code;
    for (size_t i = 0; i < code->constants_count; i++)
        set_all_lanes(warp, code->constants[i].reg, code->constants[i].is_wide,
                      code->constants[i].value);

    for (size_t p = 0; p < code->params_count; p++) {
        const sim_param *param = &code->params[p];
        bool is_pointer = param->kind == KB_ARG_BUFFER || param->kind == KB_ARG_LOCAL;
        size_t size = is_pointer ? sizeof(uint64_t) : param->element_size;
        const char *bytes =
            is_pointer ? (const char *)&launch->arguments[p] : kb_arg_value(&launch->plan->args[p]);
        for (size_t i = 0; i < param->count; i++) {
            uint64_t value = 0;
            memcpy(&value, bytes + i * size, size);
            set_all_lanes(warp, code->lists[param->first + i], size > 4, value);
        }
    }
}

static void create_warp(sim_launch *launch, sim_group *group, unsigned index)
{
    sim_warp *warp = &group->warps[index];
    const size_t *threads = launch->plan->threads;
    size_t rows = row_count(launch);

    warp->launch = launch;
    warp->group = group;
    warp->index = index;
    warp->storage = kb_alloc(rows + 1, SIM_LANES * sizeof(uint32_t));
    warp->rows = warp->storage + (-(uintptr_t)warp->storage % 64) / sizeof(uint32_t);
    warp->garbage = kb_alloc(rows, sizeof *warp->garbage);
    warp->origins = kb_alloc(launch->is_checked ? rows : 1, sizeof *warp->origins);
    warp->private_bytes = poisoned(launch->private_size);
    warp->private_marks = kb_alloc(launch->private_size + 1, 1);
    for (unsigned lane = 0; lane < SIM_LANES; lane++) {
        size_t thread = (size_t)index * SIM_LANES + lane;
        warp->lanes |= (uint32_t)(thread < launch->thread_count) << lane;
        warp->thread_id[0][lane] = (uint32_t)(thread % threads[0]);
        warp->thread_id[1][lane] = (uint32_t)(thread / threads[0] % threads[1]);
        warp->thread_id[2][lane] = (uint32_t)(thread / threads[0] / threads[1]);
    }
    set_constants_and_arguments(warp);
    if (launch->is_checked)
        sim_order_create_warp(warp);
}

sim_group *sim_group_create(sim_launch *launch)
{
    sim_group *group = kb_alloc(1, sizeof *group);
    group->warps = kb_alloc(launch->warp_count, sizeof *group->warps);
    group->local_bytes = poisoned(launch->local_size);
    group->local_marks = kb_alloc(launch->local_size + 1, 1);
    for (unsigned w = 0; w < launch->warp_count; w++)
        create_warp(launch, group, w);
    return group;
}

void sim_group_destroy(sim_launch *launch, sim_group *group)
{
    for (unsigned w = 0; w < launch->warp_count; w++) {
        sim_warp *warp = &group->warps[w];
        sim_order_destroy_warp(warp);
        free(warp->storage);
        free(warp->garbage);
        free(warp->origins);
        free(warp->private_bytes);
        free(warp->private_marks);
    }
    sim_history_free(&group->local_history);
    free(group->interval.postponed);
    free(group->interval.places);
    free(group->local_bytes);
    free(group->local_marks);
    free(group->warps);
    free(group);
}

/* Each thread gets its own copy of a struct that is passed by value. */
static void copy_struct_arguments(sim_warp *warp)
{
    const sim_launch *launch = warp->launch;
    for (size_t p = 0; p < launch->code->params_count; p++) {
        const sim_param *param = &launch->code->params[p];
        if (param->variable == SIM_SKIP)
            continue;
        size_t base = launch->objects[param->variable + 1].base;
        char *copies = warp->private_bytes + base;
        memcpy(copies, kb_arg_value(&launch->plan->args[p]), param->size);
        for (size_t lanes = 1; lanes < SIM_LANES; lanes *= 2)
            memcpy(copies + lanes * param->size, copies, lanes * param->size);
        memset(warp->private_marks + base, SIM_DEFINED, (size_t)SIM_LANES * param->size);
    }
}

void sim_group_start(sim_launch *launch, sim_group *group, uint64_t index)
{
    const size_t *groups = launch->plan->groups;
    group->index = index;
    group->id[0] = (uint32_t)(index % groups[0]);
    group->id[1] = (uint32_t)(index / groups[0] % groups[1]);
    group->id[2] = (uint32_t)(index / groups[0] / groups[1]);
    group->is_running = true;
    memset(group->local_marks, SIM_NEVER_WRITTEN, launch->local_size);
    /* No finding may depend on which group last had this storage, or on which core. */
    if (launch->is_checked) {
        poison(group->local_bytes, launch->local_size);
        sim_forget_origins(launch);
        sim_order_start_group(launch, group);
    }

    for (unsigned w = 0; w < launch->warp_count; w++) {
        sim_warp *warp = &group->warps[w];
        warp->live = warp->lanes;
        warp->paths[0] = (sim_path){0, warp->lanes, SIM_READY};
        warp->path_count = 1;
        warp->age = 0;
        warp->polls = 0;
        warp->parked = 0;
        if (warp->has_garbage)
            memset(warp->garbage, 0, row_count(launch) * sizeof *warp->garbage);
        warp->has_garbage = false;
        if (launch->private_size == 0)
            continue;
        if (launch->is_checked)
            poison(warp->private_bytes, launch->private_size);
        memset(warp->private_marks, SIM_NEVER_WRITTEN, launch->private_size);
        copy_struct_arguments(warp);
    }
}
