/* Launches an elementwise, reduce or scan recipe. */
#include <string.h>

#include "base/base.h"
#include "kb_extension.h"
#include "patterns/store.h"

/* One call of a pattern. */
typedef struct {
    kb_device *dev;
    const kb_recipe *recipe;
    const kb_use *use;
    kb_program *program;
} job;

/* `count` values: the user's, or the totals of the tiles of the level below. */
typedef struct {
    const kb_arg *args;
    size_t count;
    bool totals;
} level;

static size_t tiles_of(const job *work, size_t count)
{
    size_t tiles = kb_groups_for(count, work->recipe->fit.group * work->recipe->fit.items);
    return KB_MAX(tiles, 1); /* an empty reduction still has to evaluate its neutral */
}

/* Launches a kernel on the level's arguments, its count, and `more`, which ends with {0}. */
static kb_status launch_groups(const job *work, const char *name, size_t groups, const level *on,
                               const kb_arg *more)
{
    kb_kernel *kernel = NULL;
    KB_TRY(kb_program_kernel(work->program, name, &kernel));
    kb_event *event = NULL;
    kb_launch_desc desc = {.groups = {groups},
                           .threads = {work->recipe->fit.group},
                           .event = work->use->microseconds ? &event : NULL};
    size_t at = kb_count_arguments(on->args);
    memcpy(desc.args, on->args, at * sizeof *on->args);
    desc.args[at++] = kb_long((int64_t)on->count);
    while (more->kind != KB_ARG_NONE)
        desc.args[at++] = *more++;
    KB_TRY(kb_launch(kernel, &desc));
    if (!event)
        return KB_OK;

    double microseconds = 0;
    kb_status status = kb_event_microseconds(event, &microseconds);
    kb_event_destroy(event);
    *work->use->microseconds += microseconds;
    return status;
}

/* With a group for each tile. */
static kb_status launch(const job *work, const char *name, const level *on, const kb_arg *more)
{
    return launch_groups(work, name, tiles_of(work, on->count), on, more);
}

static kb_status combine(const job *work, const level *on);

/* Reduces each tile, and then the tiles' totals in the same way. A scan leaves those totals
 * scanned, which tells each tile what came before it. */
static kb_status combine_through(const job *work, const level *on, kb_buffer *totals)
{
    const kb_arg totals_args[KB_MAX_ARGS] = {kb_buf(totals)};
    const level above = {totals_args, tiles_of(work, on->count), true};
    KB_TRY(launch(work, on->totals ? "kb_reduce_totals" : "kb_reduce_values", on, totals_args));
    if (above.count > 1)
        KB_TRY(combine(work, &above));
    else if (work->use->result)
        KB_TRY(kb_buffer_read(totals, work->use->result, kb_type_size(work->recipe->type)));
    if (work->recipe->family != KB_FAMILY_SCAN)
        return KB_OK;
    const kb_arg more[] = {kb_buf(totals), kb_int(on->totals || work->use->exclusive), {0}};
    return launch(work, on->totals ? "kb_scan_totals" : "kb_scan_values", on, more);
}

static kb_status combine(const job *work, const level *on)
{
    kb_buffer *totals = NULL;
    kb_buffer_desc desc = {.size = tiles_of(work, on->count) * kb_type_size(work->recipe->type),
                           .label = "the tiles' totals"};
    KB_TRY(kb_buffer_create(work->dev, &desc, &totals));
    kb_status status = combine_through(work, on, totals);
    kb_buffer_destroy(totals);
    return status;
}

static kb_status read_result(const job *work, kb_buffer *result)
{
    size_t size = kb_type_size(work->recipe->type);
    void *mapped = NULL;
    if (!work->use->result)
        return KB_OK;
    /* NVIDIA's OpenCL oversleeps if a read has to wait. */
    KB_TRY(kb_queue_finish(kb_device_queue(work->dev)));
    if (!(kb_buffer_properties(result) & KB_HOST_COHERENT))
        return kb_buffer_read(result, work->use->result, size);
    KB_TRY(kb_buffer_map(result, &mapped));
    memcpy(work->use->result, mapped, size);
    return KB_OK;
}

static kb_status reduce_in_one_launch(const job *work, const level *on, kb_buffer *result)
{
    /* Many short groups finish more evenly than a few long ones. */
    enum { GROUPS_FOR_A_UNIT = 64 };
    size_t most =
        (size_t)GROUPS_FOR_A_UNIT * KB_MAX(kb_device_describe(work->dev)->compute_units, 1);
    size_t tiles = tiles_of(work, on->count);
    size_t groups = kb_groups_for(tiles, kb_groups_for(tiles, most));
    kb_buffer *totals = NULL, *finished = NULL;
    KB_TRY(kb_scratch_borrow(work->dev, KB_SCRATCH_TOTALS, most * sizeof(double), &totals));
    KB_TRY(kb_scratch_borrow(work->dev, KB_SCRATCH_COUNTER, sizeof(int), &finished));
    const kb_arg more[] = {kb_buf(totals), kb_buf(finished), kb_buf(result), {0}};
    return launch_groups(work, "kb_reduce", groups, on, more);
}

static kb_status scan_in_one_pass(const job *work, const level *on, kb_buffer *result)
{
    size_t words =
        1 + tiles_of(work, on->count) * kb_groups_for(kb_type_size(work->recipe->type), 4);
    kb_buffer *board = NULL;
    KB_TRY(kb_scratch_borrow(work->dev, KB_SCRATCH_BOARD, words * sizeof(uint64_t), &board));
    KB_TRY(kb_buffer_zero(board));
    const kb_arg more[] = {kb_buf(board), kb_int(work->use->exclusive), kb_buf(result), {0}};
    return launch(work, "kb_scan", on, more);
}

static kb_status combine_at_once(const job *work, const level *on)
{
    kb_buffer *result = NULL;
    KB_TRY(kb_scratch_borrow(work->dev, KB_SCRATCH_RESULT, sizeof(double), &result));
    KB_TRY(work->recipe->family == KB_FAMILY_SCAN ? scan_in_one_pass(work, on, result)
                                                  : reduce_in_one_launch(work, on, result));
    return read_result(work, result);
}

static kb_status run(const job *work, const level *values)
{
    if (work->recipe->family == KB_FAMILY_ELEMENTWISE)
        return launch(work, "kb_elementwise", values, &(kb_arg){0});
    if (work->recipe->fit.form == KB_FORM_TUNED)
        return kb_scratch_return(work->dev, combine_at_once(work, values));
    return combine(work, values);
}

kb_status kb_recipe_run(kb_device *dev, kb_recipe recipe, const kb_use *use)
{
    if (use->source)
        *use->source = NULL;
    if (use->microseconds)
        *use->microseconds = 0;
    if (use->count > PTRDIFF_MAX)
        return kb_fail(KB_INVALID, "kb_%s: .count looks like the negative number %td; check it",
                       recipe.name, (ptrdiff_t)use->count);
    job work = {dev, &recipe, use, NULL};
    KB_TRY(kb_recipe_build(dev, &recipe, use, &work.program));

    kb_arg args[KB_MAX_ARGS];
    KB_TRY(kb_stage_arguments(dev, use->args, args));
    const level values = {args, use->count, false};
    return kb_unstage_arguments(use->args, args, run(&work, &values));
}
