/* Chapter 9's ring: the uploader's modelled timeline, with one slot and then with two. A step ends
 * wherever a span does. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "steppers.h"
#include "trace.h"

enum { PIECES = 3, SLOT_SIZE = 64 << 10, LEFT = 48, WIDTH = 364, BAR = 24, IDLE = -1 };
enum { HOST, BUS, WORKERS };

typedef struct {
    unsigned slots;
    double microseconds;
    kb_span spans[WORKERS][PIECES];
} ring;

static ring run_ring(unsigned slots)
{
    static char data[PIECES * SLOT_SIZE];
    kb_buffer *target = trace_buffer(sizeof data, NULL);
    kb_uploader *uploader = NULL;
    kb_timeline timeline;
    trace_require(
        kb_uploader_create(trace_device(), &(kb_uploader_desc){SLOT_SIZE, slots}, &uploader));
    trace_require(kb_timeline_start(trace_device()));
    for (size_t piece = 0; piece < PIECES; piece++) /* only bytes that change cost time */
        memset(data + piece * SLOT_SIZE, (int)piece + 1, SLOT_SIZE);
    trace_require(kb_upload(uploader, target, 0, data, sizeof data));
    trace_require(kb_uploader_submit(uploader, NULL));
    trace_require(kb_timeline_stop(trace_device(), &timeline));

    ring r = {slots, timeline.microseconds};
    unsigned counts[WORKERS] = {0};
    for (const kb_span *s = timeline.spans; s < timeline.spans + timeline.span_count; s++) {
        unsigned worker = s->lane == KB_LANE_HOST ? HOST : BUS;
        if (counts[worker]++ < PIECES)
            r.spans[worker][counts[worker] - 1] = *s;
    }
    if (counts[HOST] != PIECES || counts[BUS] != PIECES)
        figure_fail("the uploader no longer fills and copies each piece once");
    kb_uploader_destroy(uploader);
    return r;
}

/* The piece that a worker has in hand just before `time`. */
static int piece_at(const ring *r, unsigned worker, double time)
{
    for (int piece = 0; piece < PIECES; piece++)
        if (r->spans[worker][piece].start < time && time <= r->spans[worker][piece].end)
            return piece;
    return IDLE;
}

static double next_end(const ring *r, double after)
{
    double next = INFINITY;
    for (unsigned worker = 0; worker < WORKERS; worker++)
        for (unsigned piece = 0; piece < PIECES; piece++)
            if (r->spans[worker][piece].end > after)
                next = fmin(next, r->spans[worker][piece].end);
    return next;
}

static double top_of(const ring *r)
{
    return r->slots == 1 ? 134 : 216;
}

static void draw_lanes(const ring *r, double until, double scale)
{
    for (unsigned worker = 0; worker < WORKERS; worker++)
        for (unsigned piece = 0; piece < PIECES; piece++) {
            kb_span s = r->spans[worker][piece];
            if (s.start < until)
                svg_cell(LEFT + s.start * scale, top_of(r) + worker * (BAR + 3),
                         (fmin(s.end, until) - s.start) * scale, BAR,
                         STYLE(.fill = svg_pale(piece), .stroke = svg_strong(piece)), "%u", piece);
        }
    svg_line(LEFT + until * scale, top_of(r) - 4, LEFT + until * scale, top_of(r) + 2 * BAR + 7,
             STYLE(.width = 2));
    svg_text(LEFT + WIDTH, top_of(r) - 13, ROW_NAME, "%.0f us, modelled", until);
}

static void draw_slots(const ring *r, const int *pieces)
{
    for (unsigned slot = 0; slot < r->slots; slot++) {
        double y = r->slots == 1 ? 36 : 14 + slot * 44;
        svg_cell(160, y, 100, 36, STYLE(.fill = WHITE), "slot %u", slot);
        for (unsigned worker = 0; worker < WORKERS; worker++) {
            unsigned piece = (unsigned)pieces[worker];
            if (pieces[worker] == IDLE || piece % r->slots != slot)
                continue;
            svg_style arrow = STYLE(.stroke = svg_strong(piece), .arrow = true, .width = 2);
            svg_cell(160, y, 100, 36, STYLE(.fill = svg_pale(piece), .stroke = svg_strong(piece)),
                     "slot %u: piece %u", slot, piece);
            if (worker == HOST)
                svg_line(92, 54, 157, y + 18, arrow);
            else
                svg_line(262, y + 18, 327, 54, arrow);
        }
    }
}

static void begin_step(const ring *r, const int *pieces)
{
    const char *name = r->slots == 1 ? "One slot." : "Two slots.";
    if (pieces[BUS] == IDLE && r->slots > 1 && pieces[HOST] > 0)
        svg_step(0,
                 "%s That copy has ended, and its slot is free. The host is still filling piece "
                 "%d: it is the slower stage, and sets the pace.",
                 name, pieces[HOST]);
    else if (pieces[BUS] == IDLE)
        svg_step(0, "%s The host fills slot %u with piece %d. The bus has nothing to copy.", name,
                 pieces[HOST] % r->slots, pieces[HOST]);
    else if (pieces[HOST] != IDLE)
        svg_step(0,
                 "%s The bus copies piece %d, while the host fills the other slot with piece %d.",
                 name, pieces[BUS], pieces[HOST]);
    else if (pieces[BUS] < PIECES - 1)
        svg_step(0, "%s The bus copies piece %d. Its slot is on loan, so the host must wait.", name,
                 pieces[BUS]);
    else
        svg_step(0, "%s The bus copies the last piece. The upload has taken %.0f us, modelled.",
                 name, r->microseconds);
}

void draw_ring_steps(void)
{
    const ring rings[] = {run_ring(1), run_ring(2)};
    double scale = WIDTH / rings[0].microseconds;
    svg_begin("ring-steps", STEPPER_WIDTH, 280,
              "Three pieces go through one staging slot, and then, sooner, through two.");
    svg_cell(8, 36, 82, 36, STYLE(.fill = PALE, .stroke = MUTED), "host");
    svg_cell(330, 36, 82, 36, STYLE(.fill = PALE, .stroke = MUTED), "device");
    for (const ring *r = rings; r < rings + KB_COUNT(rings); r++) {
        svg_text(LEFT, top_of(r) - 13, STYLE(.bold = true), r == rings ? "One slot" : "Two slots");
        for (unsigned worker = 0; worker < WORKERS; worker++) {
            double y = top_of(r) + worker * (BAR + 3);
            svg_text(LEFT - 8, y + BAR / 2.0, ROW_NAME, worker == HOST ? "host" : "bus");
            svg_rect(LEFT, y, WIDTH, BAR, STYLE(.fill = PALE));
        }
    }
    svg_steps("a staging ring, on the simulator's modelled timeline", "");
    for (const ring *r = rings; r < rings + KB_COUNT(rings); r++) {
        double time = next_end(r, 0);
        while (isfinite(time)) {
            const int pieces[WORKERS] = {piece_at(r, HOST, time), piece_at(r, BUS, time)};
            begin_step(r, pieces);
            draw_slots(r, pieces);
            if (r != rings)
                draw_lanes(rings, rings->microseconds, scale);
            draw_lanes(r, time, scale);
            time = next_end(r, time);
        }
    }
    svg_end();
}
