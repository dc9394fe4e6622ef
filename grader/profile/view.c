#include "profile/view.h"
#include "sim/sim.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

enum { WORK, WAIT, READ, WRITE, BANKS, DIVERGE, LANES, ATOMICS };
enum { CONTEXT_LINES = 3, MAX_SOURCE_BYTES = 200 };

const view_column view_columns[VIEW_COLUMNS] = {
    [WORK] = {"work", "share of the instructions issued"},
    [WAIT] = {"wait", "share of the time that warps wait for results"},
    [READ] = {"read", "32-byte sectors per request to global memory; 4 hold a warp's floats"},
    [WRITE] = {"write", "likewise for stores"},
    [BANKS] = {"banks", "passes per request to %s memory; above 1 are bank conflicts"},
    [DIVERGE] = {"diverge", "share of the branches that split a warp"},
    [LANES] = {"lanes", "threads at work in a warp, where that is fewer than 32"},
    [ATOMICS] = {"atomics", "atomic operations in the whole launch"},
};

const kb_vocabulary *view_words(const kb_launch_cost *cost)
{
    return kb_words(cost->is_cuda ? KB_CUDA : KB_OPENCL);
}

kb_phrase view_column_meaning(const kb_launch_cost *cost, int column)
{
    return kb_say(view_columns[column].meaning, view_words(cost)->shared);
}

static kb_phrase short_count(double count)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P"};
    size_t prefix = 0;
    for (; count >= 999.5 && prefix + 1 < KB_COUNT(prefixes); prefix++)
        count /= 1000;
    return kb_say("%.*f%s", prefix && count < 100, count, prefixes[prefix]);
}

kb_phrase view_bound_title(const kb_launch_cost *cost, kb_bound bound)
{
    static const char *const titles[KB_BOUNDS] = {
        [KB_BOUND_LAUNCH] = "starting %ss",   [KB_BOUND_ISSUE] = "instructions",
        [KB_BOUND_L1] = "L1 and %s memory",   [KB_BOUND_L2] = "L2 cache",
        [KB_BOUND_DRAM] = "memory bandwidth", [KB_BOUND_ATOMICS] = "queues at one place",
        [KB_BOUND_LATENCY] = "waiting",
    };
    const kb_vocabulary *words = view_words(cost);
    return kb_say(titles[bound], bound == KB_BOUND_LAUNCH ? words->group : words->shared);
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool view_is_kernel_file(const judge_costs *costs, const char *file)
{
    return costs->file && strcmp(base_name(costs->file), base_name(file)) == 0;
}

static view_cell share_cell(double part, double whole, double costly)
{
    view_cell cell = {.is_costly = part > costly * whole};
    if (part > 0 && part >= 0.005 * whole)
        snprintf(cell.text, sizeof cell.text, "%.0f%%", 100 * part / whole);
    return cell;
}

static view_cell mean_cell(double sum, double count, double costly)
{
    view_cell cell = {.is_costly = sum > costly * count};
    if (count > 0)
        snprintf(cell.text, sizeof cell.text, "%.1f", sum / count);
    return cell;
}

static void fill_cells(view_cell *cells, const kb_cost_counts *line, const kb_cost_counts *all)
{
    double requests = line->load_requests + line->store_requests;
    double scattered = requests > 0 ? fmax(2, 1.5 * line->needed_sectors / requests) : 0;
    cells[WORK] = share_cell(line->instructions, all->instructions, 1);
    cells[WAIT] = share_cell(line->wait_cycles, all->wait_cycles, 1);
    cells[READ] = mean_cell(line->load_sectors, line->load_requests, scattered);
    cells[WRITE] = mean_cell(line->store_sectors, line->store_requests, scattered);
    cells[BANKS] =
        mean_cell(line->local_requests + line->bank_conflicts, line->local_requests, 1.25);
    cells[DIVERGE] = share_cell(line->divergent_branches, line->branches, 0.5);
    double lanes = line->instructions > 0 ? line->lane_instructions / line->instructions : 32;
    if (lanes < 31.5) {
        snprintf(cells[LANES].text, sizeof cells[LANES].text, "%.0f", lanes);
        cells[LANES].is_costly = lanes < 16 && line->instructions > 0.1 * all->instructions;
    }
    double atomics = line->global_atomics + line->local_atomics;
    if (atomics > 0) {
        snprintf(cells[ATOMICS].text, sizeof cells[ATOMICS].text, "%.20s",
                 short_count(atomics).text);
        cells[ATOMICS].is_costly = line->atomic_collisions > 0.5 * atomics;
    }
}

static void add_row(view_kernel *kernel, unsigned line, char *source, const kb_line_cost *cost)
{
    view_row *row = KB_PUSH(kernel->rows, kernel->row_count);
    row->line = line;
    row->source = source;
    if (cost)
        fill_cells(row->cells, &cost->counts, &kernel->cost->counts);
    for (int column = 0; column < VIEW_COLUMNS; column++)
        kernel->has_column[column] |= row->cells[column].text[0] != '\0';
}

/* The kernel file's costed line that is nearest to `line`, or NULL. */
static const kb_line_cost *nearest_cost(const kb_launch_cost *cost, const judge_costs *costs,
                                        long line)
{
    const kb_line_cost *nearest = NULL;
    for (const kb_line_cost *at = cost->lines; at < cost->lines + cost->line_count; at++)
        if ((!nearest || labs(at->line - line) < labs(nearest->line - line)) &&
            view_is_kernel_file(costs, cost->files[at->file]))
            nearest = at;
    return nearest;
}

static char *source_line(const char *text, size_t length)
{
    if (length > 0 && text[length - 1] == '\r')
        length--;
    char *safe = kb_safe_line(text, KB_MIN(length, MAX_SOURCE_BYTES));
    char *line = kb_format("%s%s", safe, length > MAX_SOURCE_BYTES ? "..." : "");
    free(safe);
    return line;
}

static void add_rows(view_kernel *kernel, const judge_costs *costs)
{
    const kb_launch_cost *cost = kernel->cost;
    unsigned line = 1;
    for (const char *text = costs->source; text && *text; line++) {
        size_t length = strcspn(text, "\n");
        const kb_line_cost *nearest = nearest_cost(cost, costs, line);
        if (nearest && labs((long)nearest->line - line) <= CONTEXT_LINES) {
            if (kernel->row_count > 0 && kernel->rows[kernel->row_count - 1].line + 1 < line)
                add_row(kernel, 0, kb_strdup("..."), NULL);
            add_row(kernel, line, source_line(text, length),
                    nearest->line == line ? nearest : NULL);
        }
        text += length + (text[length] == '\n');
    }
    for (const kb_line_cost *at = cost->lines; at < cost->lines + cost->line_count; at++) {
        if (at->line < line && view_is_kernel_file(costs, cost->files[at->file]))
            continue;
        char *note = kb_format("(in %s)", base_name(cost->files[at->file]));
        add_row(kernel, at->line, source_line(note, strlen(note)), at);
        free(note);
    }
}

static char *describe_occupancy(const kb_occupancy *occupancy, const kb_vocabulary *words)
{
    static const char *const limits[] = {
        [KB_LIMIT_WARPS] = "",
        [KB_LIMIT_GROUPS] = "; larger %ss would fill it",
        [KB_LIMIT_REGISTERS] = "; the registers are the limit",
        [KB_LIMIT_LOCAL_MEMORY] = "; the %s memory is the limit",
    };
    kb_phrase limit = kb_say(limits[occupancy->limit],
                             occupancy->limit == KB_LIMIT_GROUPS ? words->group : words->shared);
    return kb_format("%.0f%%: a %s holds %u %s%s, with about %u registers a thread and "
                     "%u bytes of %s memory a %s%s.",
                     100 * occupancy->share, words->unit, occupancy->groups_per_unit, words->group,
                     occupancy->groups_per_unit == 1 ? "" : "s", occupancy->registers,
                     occupancy->local_memory, words->shared, words->group, limit.text);
}

void view_describe_kernel(view_kernel *kernel, const judge_costs *costs, size_t launches)
{
    const kb_launch_cost *cost = kernel->cost;
    kb_text text = {0};
    kb_text_printf(&text, "%.0f %s%s of %u thread%s: %s", cost->totals.groups,
                   view_words(cost)->group, cost->totals.groups == 1 ? "" : "s",
                   cost->occupancy.group_threads, cost->occupancy.group_threads == 1 ? "" : "s",
                   time_text(cost->microseconds).text);
    if (launches > 1)
        kb_text_printf(&text, ", the slowest of its %zu launches", launches);
    kernel->launch = kb_text_take(&text);

    kernel->occupancy = describe_occupancy(&cost->occupancy, view_words(cost));
    double bytes = cost->totals.dram_read_bytes + cost->totals.dram_write_bytes;
    kb_text_printf(&text, "%sB read and %sB written, at %.0f GB/s",
                   short_count(cost->totals.dram_read_bytes).text,
                   short_count(cost->totals.dram_write_bytes).text,
                   bytes / 1e3 / cost->microseconds);
    if (cost->counts.flops > 0)
        kb_text_printf(&text, "; %.0f GFLOP/s", cost->counts.flops / 1e3 / cost->microseconds);
    kb_text_printf(&text, ".");
    kernel->traffic = kb_text_take(&text);
    kb_cost_explain(cost, &text);
    kernel->bottleneck = kb_text_take(&text);
    add_rows(kernel, costs);
}

static char *describe_time(const judge_result *result, const judge_costs *costs)
{
    double total = 0;
    for (size_t i = 0; i < costs->launch_count; i++)
        total += costs->launches[i].microseconds;
    kb_text text = {0};
    kb_text_printf(&text, "%s, modelled for the %s", time_text(total).text, kb_cost_gpu_name());
    if (costs->extrapolated)
        kb_text_printf(&text, " from two smaller sizes");
    if (result->speed.source == SPEED_MODEL)
        kb_text_printf(&text, "; the reference takes %s",
                       time_text(result->speed.reference_microseconds).text);
    kb_text_printf(&text, ".");
    return kb_text_take(&text);
}

profile_view view_create(const judge_result *result, const judge_costs *costs)
{
    profile_view view = {
        .title = kb_format("%s%s%s", costs->file ? base_name(costs->file) : result->exercise,
                           costs->size ? " at " : "", costs->size ? costs->size : ""),
        .time = describe_time(result, costs)};
    for (size_t i = 0; i < costs->launch_count; i++) {
        const kb_launch_cost *cost = &costs->launches[i];
        size_t at = 0;
        while (at < view.kernel_count && strcmp(view.kernels[at].cost->kernel, cost->kernel) != 0)
            at++;
        if (at == view.kernel_count)
            KB_PUSH(view.kernels, view.kernel_count)->cost = cost;
        else if (cost->microseconds > view.kernels[at].cost->microseconds)
            view.kernels[at].cost = cost;
    }
    for (size_t i = 0; i < view.kernel_count; i++) {
        size_t launches = 0;
        for (size_t k = 0; k < costs->launch_count; k++)
            launches += strcmp(costs->launches[k].kernel, view.kernels[i].cost->kernel) == 0;
        view_describe_kernel(&view.kernels[i], costs, launches);
    }
    return view;
}

void view_free(profile_view *view)
{
    for (size_t k = 0; k < view->kernel_count; k++) {
        view_kernel *kernel = &view->kernels[k];
        for (size_t i = 0; i < kernel->row_count; i++)
            free(kernel->rows[i].source);
        free(kernel->rows);
        free(kernel->bottleneck);
        free(kernel->traffic);
        free(kernel->occupancy);
        free(kernel->launch);
    }
    free(view->kernels);
    free(view->time);
    free(view->title);
}
