/* Tile plans, and the defines that carry them into a kernel. */
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/base.h"

static kb_status check_sizes(const char *where, size_t total, const char *what, size_t size,
                             kb_tile_plan *out)
{
    if (!out)
        return kb_fail(KB_INVALID, "%s: the plan is NULL; pass the address of one", where);
    *out = (kb_tile_plan){0};
    if (total > INT_MAX)
        return kb_fail(KB_INVALID, "%s: the total is %zu, and the limit is %d; was it negative?",
                       where, total, INT_MAX);
    if (size == 0 || size > INT_MAX)
        return kb_fail(KB_INVALID, "%s: the %s is %zu; it must be from 1 to %d", where, what, size,
                       INT_MAX);
    return KB_OK;
}

static kb_tile_plan cut(size_t total, size_t tile)
{
    return (kb_tile_plan){
        .total = total,
        .tile = tile,
        .full_tiles = total / tile,
        .tail = total % tile,
        .tail_offset = total - total % tile,
        .loops = kb_groups_for(total, tile),
    };
}

static kb_status refuse_tail(size_t total, size_t tile)
{
    size_t below = 1, above = total;
    for (size_t small = 1; small * small <= total; small++) {
        const size_t pair[] = {small, total / small};
        for (size_t i = 0; total % small == 0 && i < KB_COUNT(pair); i++) {
            if (pair[i] < tile)
                below = KB_MAX(below, pair[i]);
            else
                above = KB_MIN(above, pair[i]);
        }
    }
    char nearest[64];
    snprintf(nearest, sizeof nearest, above > tile ? "%zu or %zu" : "%zu", below, above);
    return kb_fail(KB_INVALID,
                   "kb_tile_even: a tile of %zu does not divide %zu, and leaves a tail of %zu; "
                   "choose one that does, such as %s, or use kb_tile_with_tail()",
                   tile, total, total % tile, nearest);
}

kb_status kb_tile_even(size_t total, size_t tile, kb_tile_plan *out)
{
    KB_TRY(check_sizes(__func__, total, "tile", tile, out));
    if (total % tile != 0)
        return refuse_tail(total, tile);
    *out = cut(total, tile);
    return KB_OK;
}

kb_status kb_tile_with_tail(size_t total, size_t tile, kb_tile_plan *out)
{
    KB_TRY(check_sizes(__func__, total, "tile", tile, out));
    *out = cut(total, tile);
    return KB_OK;
}

kb_status kb_tile_by_count(size_t total, size_t count, kb_tile_plan *out)
{
    KB_TRY(check_sizes(__func__, total, "count", count, out));
    *out = cut(total, total == 0 ? 1 : kb_groups_for(total, count));
    return KB_OK;
}

static bool starts_a_name(const char *prefix)
{
    size_t length = 0;
    while (isalnum((unsigned char)prefix[length]) || prefix[length] == '_')
        length++;
    return !prefix[length] && length <= KB_MAX_TILE_PREFIX && !isdigit((unsigned char)*prefix);
}

/* A second value for a name would only be a warning, and a second use of a plan's text silent. */
static kb_status check_unused(const kb_tile_plan *plan, const char *define,
                              const kb_program_desc *program, size_t used)
{
    size_t name = strcspn(define, "=");
    for (size_t i = 0; i < used; i++) {
        const char *other = program->defines[i];
        if (strcspn(other, "=(") == name && strncmp(other, define, name) == 0)
            return kb_fail(KB_INVALID,
                           "kb_tile_define: the program already defines %.*s; give each plan a "
                           "prefix of its own, or start from a new descriptor",
                           (int)name, define);
        if (other == plan->text[0])
            return kb_fail(KB_INVALID, "kb_tile_define: this plan is already among the program's "
                                       "defines; use a copy of it for a second prefix");
    }
    return KB_OK;
}

kb_status kb_tile_define(kb_tile_plan *plan, const char *prefix, kb_program_desc *program)
{
    if (!plan || !program || plan->tile == 0)
        return kb_fail(KB_INVALID, "kb_tile_define: it needs a program's descriptor, and a plan "
                                   "from kb_tile_even(), kb_tile_with_tail() or "
                                   "kb_tile_by_count()");
    prefix = prefix ? prefix : "";
    if (!starts_a_name(prefix))
        return kb_fail(KB_INVALID,
                       "kb_tile_define: the prefix \"%.40s\" must be able to start a C name, in at "
                       "most %d characters",
                       prefix, KB_MAX_TILE_PREFIX);
    size_t used = 0;
    while (used < KB_MAX_DEFINES && program->defines[used])
        used++;
    if (used + KB_TILE_DEFINES > KB_MAX_DEFINES)
        return kb_fail(KB_INVALID,
                       "kb_tile_define: a plan needs %d defines, but the program already has %zu "
                       "of its %d",
                       KB_TILE_DEFINES, used, KB_MAX_DEFINES);

    static const char *const names[] = {"TOTAL", "TILE", "FULL_TILES", "TAIL", "TAIL_OFFSET"};
    const size_t values[] = {plan->total, plan->tile, plan->full_tiles, plan->tail,
                             plan->tail_offset};
    char text[KB_TILE_DEFINES][sizeof plan->text[0]] = {{0}};
    for (size_t i = 0; i < KB_TILE_DEFINES; i++) {
        snprintf(text[i], sizeof text[i], "%s%s=%zu", prefix, names[i], values[i]);
        KB_TRY(check_unused(plan, text[i], program, used));
    }
    memcpy(plan->text, text, sizeof text);
    for (size_t i = 0; i < KB_TILE_DEFINES; i++)
        program->defines[used + i] = plan->text[i];
    return KB_OK;
}
