/* Gathers a finished tally's sites into source lines. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/cost/model.h"
#include "sim/cost/tally.h"

/* KB_COST_FILES if there is no room for another. */
static unsigned file_index(kb_launch_cost *cost, const char *name)
{
    unsigned i = 0;
    while (i < KB_COST_FILES && cost->files[i][0] &&
           strncmp(cost->files[i], name, sizeof cost->files[i] - 1) != 0)
        i++;
    if (i < KB_COST_FILES)
        snprintf(cost->files[i], sizeof cost->files[i], "%s", name);
    return i;
}

static double busy(const kb_gpu *gpu, const kb_cost_counts *counts)
{
    return cost_busy_microseconds(gpu, counts, KB_BOUND_ISSUE) +
           cost_busy_microseconds(gpu, counts, KB_BOUND_L1) +
           cost_busy_microseconds(gpu, counts, KB_BOUND_L2);
}

static void keep_line(const kb_gpu *gpu, kb_launch_cost *cost, const kb_line_cost *line)
{
    if (cost->line_count < KB_COST_LINES) {
        cost->lines[cost->line_count++] = *line;
        return;
    }
    kb_line_cost *cheapest = cost->lines;
    for (unsigned i = 1; i < KB_COST_LINES; i++)
        if (busy(gpu, &cost->lines[i].counts) < busy(gpu, &cheapest->counts))
            cheapest = &cost->lines[i];
    if (busy(gpu, &line->counts) > busy(gpu, &cheapest->counts))
        *cheapest = *line;
}

/* One picture for each line, array and direction; when there is no room, the costliest stay. */
static void keep_picture(kb_launch_cost *cost, const kb_access_picture *picture)
{
    kb_access_picture *rival = NULL;
    for (unsigned i = 0; i < cost->picture_count; i++) {
        kb_access_picture *kept = &cost->pictures[i];
        if (kept->file == picture->file && kept->line == picture->line &&
            kept->is_write == picture->is_write && strcmp(kept->name, picture->name) == 0) {
            rival = kept;
            break;
        }
        if (cost->picture_count == KB_COST_PICTURES && (!rival || kept->cost < rival->cost))
            rival = kept;
    }
    if (!rival)
        cost->pictures[cost->picture_count++] = *picture;
    else if (picture->cost > rival->cost)
        *rival = *picture;
}

static int compare_places(unsigned file_a, unsigned line_a, unsigned file_b, unsigned line_b)
{
    if (file_a != file_b)
        return file_a < file_b ? -1 : 1;
    return (line_a > line_b) - (line_a < line_b);
}

static int compare_lines(const void *left, const void *right)
{
    const kb_line_cost *a = left, *b = right;
    return compare_places(a->file, a->line, b->file, b->line);
}

static int compare_pictures(const void *left, const void *right)
{
    const kb_access_picture *a = left, *b = right;
    int order = compare_places(a->file, a->line, b->file, b->line);
    if (order == 0)
        order = a->is_write - b->is_write;
    return order ? order : strcmp(a->name, b->name);
}

void cost_gather_lines(const cost_tally *tally, kb_launch_cost *out)
{
    const sim_code *code = &tally->launch->kernel->costed;
    kb_line_cost *lines = NULL;
    size_t line_count = 0;
    for (size_t i = 0; i < code->sites_count; i++) {
        const sim_site *site = &code->sites[i];
        cost_add_counts(&out->counts, &tally->sites[i]);
        if (site->line == 0 || tally->sites[i].instructions == 0)
            continue;
        kb_line_cost place = {.file = file_index(out, code->data + site->file), .line = site->line};
        if (place.file == KB_COST_FILES)
            continue;
        size_t at = line_count;
        while (at > 0 && compare_lines(&lines[at - 1], &place) != 0)
            at--;
        if (at == 0) {
            *KB_PUSH(lines, line_count) = place;
            at = line_count;
        }
        cost_add_counts(&lines[at - 1].counts, &tally->sites[i]);

        kb_access_picture picture = tally->pictures[i];
        picture.file = place.file;
        picture.line = place.line;
        if (picture.mask)
            keep_picture(out, &picture);
    }
    for (size_t i = 0; i < line_count; i++)
        keep_line(tally->launch->gpu, out, &lines[i]);
    free(lines);
    qsort(out->lines, out->line_count, sizeof *out->lines, compare_lines);
    qsort(out->pictures, out->picture_count, sizeof *out->pictures, compare_pictures);
}
