/* Chapter 6's tiled product: the middle group's walk along its two bands, and one of its threads.
 */
#include <stdlib.h>
#include <string.h>

#include "steppers.h"
#include "trace.h"

enum { SIDE = 12, TILE = 4, TRIPS = SIDE / TILE, GROUP = 4, THREAD = 1 * TILE + 2 };

typedef struct {
    const char *name;
    double left, top, cell;
    unsigned side;
    const char *strong, *pale;
} array;

static const array arrays[] = {
    {"a", 8, 26, 10.5, SIDE, BLUE, PALE_BLUE},
    {"b", 147, 26, 10.5, SIDE, ORANGE, PALE_ORANGE},
    {"c", 286, 26, 10.5, SIDE, GREEN, PALE_GREEN},
    {"a_tile", 31, 190, 20, TILE, BLUE, PALE_BLUE},
    {"b_tile", 170, 190, 20, TILE, ORANGE, PALE_ORANGE},
};

static void draw_grid(const array *m)
{
    double size = m->side * m->cell;
    svg_text(m->left + size / 2, m->top - 13, STYLE(.mono = true, .anchor = SVG_MIDDLE), "%s",
             m->name);
    for (unsigned i = 0; i <= m->side; i++) {
        svg_style style = STYLE(.stroke = i % TILE ? RULE : MUTED, .width = 0.7);
        double along = i * m->cell;
        svg_line(m->left, m->top + along, m->left + size, m->top + along, style);
        svg_line(m->left + along, m->top, m->left + along, m->top + size, style);
    }
}

static void draw_element(const kb_sim_access *a, bool is_now)
{
    for (const array *m = arrays; m < arrays + sizeof arrays / sizeof *arrays; m++) {
        if (strcmp(m->name, a->name) != 0)
            continue;
        long row = a->index / m->side, col = a->index % m->side;
        const char *fill = a->thread == THREAD ? m->strong : m->pale;
        svg_rect(m->left + (double)col * m->cell + 0.5, m->top + (double)row * m->cell + 0.5,
                 m->cell - 1, m->cell - 1, STYLE(.fill = is_now ? fill : RULE));
    }
}

/* What the group touches after that many barriers, over what it has already loaded. In local
 * memory many threads read one element, so the followed thread's go on top. */
static void draw_phase(const trace *t, unsigned barriers, unsigned products)
{
    bool is_cooking = barriers % 2;
    for (const kb_sim_access *a = t->accesses; a < t->accesses + t->count; a++) {
        bool is_copy_in_use = is_cooking && a->barriers + 1 == barriers;
        if (a->group != GROUP || (a->barriers >= barriers && is_cooking) || a->barriers > barriers)
            continue;
        kb_sim_access shown = *a;
        shown.thread = is_copy_in_use ? 0 : a->thread;
        if (!a->is_local || a->barriers == barriers || is_copy_in_use)
            draw_element(&shown, a->barriers == barriers || is_copy_in_use);
    }
    for (const kb_sim_access *a = t->accesses; is_cooking && a < t->accesses + t->count; a++)
        if (a->group == GROUP && a->barriers == barriers && a->thread == THREAD)
            draw_element(a, true);
    svg_cell(296, 210, 106, 40, STYLE(.fill = products ? PALE_GREEN : WHITE), "%u of %d products",
             products, SIDE);
}

/* The element that the followed thread loads from an array in this phase. */
static long element_of(const trace *t, const char *name, unsigned barriers)
{
    for (const kb_sim_access *a = t->accesses; a < t->accesses + t->count; a++)
        if (a->group == GROUP && a->thread == THREAD && a->barriers == barriers &&
            strcmp(a->name, name) == 0)
            return a->index;
    figure_fail("4-tiled.cl no longer walks as its stepper expects");
}

static void draw_trip(const trace *t, const kb_text *source, unsigned trip)
{
    long a = element_of(t, "a", 2 * trip), b = element_of(t, "b", 2 * trip);
    svg_step(words_from_end(source, "a_tile[y][x] ="),
             "%s start is %u. The 16 porters each carry in one element of each tile. Ours, the "
             "marked one, fetches a[%ld][%ld] and b[%ld][%ld].",
             trip ? "The second barrier has made it safe to overwrite the tiles, and"
                  : "Follow thread (2, 1) of the middle group. At first",
             trip * TILE, a / SIDE, a % SIDE, b / SIDE, b % SIDE);
    draw_phase(t, 2 * trip, trip * TILE);
    svg_step(words_from_end(source, "sum +="),
             "After the first barrier the tiles are full. Our cook multiplies row %ld of a_tile "
             "by column %ld of b_tile. Nobody touches global memory.",
             element_of(t, "a_tile", 2 * trip + 1) / TILE,
             element_of(t, "b_tile", 2 * trip + 1) % TILE);
    draw_phase(t, 2 * trip + 1, (trip + 1) * TILE);
}

void draw_tile_steps(void)
{
    kb_text source = stepper_source("4-tiled.cl");
    size_t size = sizeof(float[SIDE][SIDE]);
    kb_launch_desc launch = {
        .groups = {TRIPS, TRIPS},
        .threads = {TILE, TILE},
        .args = {kb_buf(trace_buffer(size, NULL)), kb_buf(trace_buffer(size, NULL)),
                 kb_buf(trace_buffer(size, NULL)), kb_int(SIDE), kb_int(SIDE)}};
    trace t = trace_launch(
        &(kb_program_desc){.path = "4-tiled.cl", .defines = {"N=12", "K=12", "TILE=4"}}, "matmul",
        &launch);
    unsigned loads[2] = {0};
    for (const kb_sim_access *a = t.accesses; a < t.accesses + t.count; a++)
        loads[a->is_local] += a->group == GROUP && !a->is_write;

    svg_begin("tile-steps", STEPPER_WIDTH, 280,
              "A group walks along a band of a and down a band of b, a pair of tiles at a time.");
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        draw_grid(&arrays[i]);
    svg_text(349, 196, STYLE(.anchor = SVG_MIDDLE), "our thread's sum");
    svg_steps("a walk through the tiles, as the simulator ran it", "4-tiled");
    for (unsigned trip = 0; trip < TRIPS; trip++)
        draw_trip(&t, &source, trip);
    long c = element_of(&t, "c", 2 * TRIPS);
    svg_step(words_from_end(&source, "c[row"),
             "Each thread stores its sum; ours is c[%ld][%ld]. The group made %u loads from global "
             "memory, and %u from its tiles.",
             c / SIDE, c % SIDE, loads[false], loads[true]);
    draw_phase(&t, 2 * TRIPS, SIDE);
    svg_end();
    kb_text_free(&source);
    free(t.accesses);
}
