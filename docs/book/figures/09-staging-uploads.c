/* The two paths, and timelines that the simulator modelled. */
#include <string.h>

#include "kb.h"
#include "steppers.h"
#include "svg.h"

enum { LEFT = 90, WIDTH = 600, ROW = 26, FRAMES = 6, FRAME_SIZE = 1 << 20, SLOT_SIZE = 64 << 10 };

static void check(kb_status status)
{
    if (status != KB_OK)
        figure_fail(kb_last_error());
}

static void box(double x, double y, const char *label, const char *fill)
{
    svg_cell(x, y, 104, 40, STYLE(.fill = fill, .stroke = MUTED), "%s", label);
}

static void step(double from, double to, double y, const char *above, const char *below)
{
    svg_line(from + 4, y + 20, to - 4, y + 20, STYLE(.arrow = true, .width = 1.5));
    svg_text((from + to) / 2, y + 8, STYLE(.anchor = SVG_MIDDLE, .size = 12), "%s", above);
    svg_text((from + to) / 2, y + 33, STYLE(.anchor = SVG_MIDDLE, .size = 12), "%s", below);
}

static void region(double x, double y, double width, const char *label)
{
    svg_rect(x, y, width, 80, STYLE(.fill = PALE, .stroke = RULE));
    svg_text(x + 10, y + 14, STYLE(.fill = MUTED, .size = 12), "%s", label);
}

static void draw_paths(void)
{
    svg_begin("paths", 720, 290,
              "The direct path stores into the buffer that the kernel reads. The staged path "
              "stores into a staging buffer, which is copied over the bus.");
    svg_text(16, 20, STYLE(.bold = true), "Direct: the buffer is host-visible");
    region(16, 34, 688, "one memory, on an integrated device");
    box(26, 62, "your array", WHITE);
    step(130, 410, 62, "memcpy", "flush");
    box(410, 62, "x", PALE_BLUE);
    step(514, 590, 62, "read", "");
    box(590, 62, "kernel", PALE_GREEN);

    svg_text(16, 142, STYLE(.bold = true), "Staged: it is not");
    region(16, 156, 310, "host memory");
    region(400, 156, 304, "device memory");
    box(26, 184, "your array", WHITE);
    step(130, 212, 184, "memcpy", "flush");
    box(212, 184, "staging", PALE_ORANGE);
    step(316, 410, 184, "copy", "(the bus)");
    box(410, 184, "x", PALE_BLUE);
    step(514, 590, 184, "read", "");
    box(590, 184, "kernel", PALE_GREEN);
    static const char *const notes[2][2] = {{"barrier 1", "host write, then transfer read"},
                                            {"barrier 2", "transfer write, then kernel read"}};
    for (int i = 0; i < 2; i++) {
        double x = i ? 462 : 264;
        svg_line(x, 226, x, 246, STYLE(.stroke = RED, .dashed = true));
        svg_text(x, 256, STYLE(.anchor = SVG_MIDDLE, .bold = true, .fill = RED), "%s", notes[i][0]);
        svg_text(x, 273, STYLE(.anchor = SVG_MIDDLE, .size = 12), "%s", notes[i][1]);
    }
    svg_end();
}

/* Two rows of the timeline that is running. The first call sets *scale, in pixels a microsecond.
 */
static void draw_lanes(kb_device *dev, double y, const char *title, kb_lane first, double *scale)
{
    static const char *const names[KB_LANES] = {"host fills", "bus copies", "kernel"};
    kb_timeline timeline;
    check(kb_timeline_stop(dev, &timeline));
    if (*scale == 0)
        *scale = WIDTH / timeline.microseconds;
    svg_text(16, y, STYLE(.bold = true), "%s: %.0f us, modelled", title, timeline.microseconds);
    for (kb_lane engine = first; engine <= first + 1; engine++) {
        double top = y + 14 + (engine - first) * (ROW + 4);
        unsigned number = 0;
        svg_text(LEFT - 8, top + ROW / 2.0, STYLE(.anchor = SVG_END, .size = 12), "%s",
                 names[engine]);
        svg_rect(LEFT, top, WIDTH, ROW, STYLE(.fill = PALE));
        for (const kb_span *s = timeline.spans; s < timeline.spans + timeline.span_count; s++)
            if (s->lane == engine) {
                svg_cell(LEFT + s->start * *scale, top, (s->end - s->start) * *scale, ROW,
                         STYLE(.fill = svg_pale(number % 2), .stroke = svg_strong(number % 2)),
                         "%u", number);
                number++;
            }
    }
}

static void draw_ring(kb_device *dev, kb_buffer *target)
{
    static char data[FRAMES * SLOT_SIZE];
    double scale = 0;
    svg_begin("ring", 720, 200,
              "With one staging slot the host and the bus take turns. With two, each piece is "
              "copied while the next is filled.");
    for (size_t slots = 1; slots <= 2; slots++) {
        kb_uploader *uploader = NULL;
        check(kb_uploader_create(dev, &(kb_uploader_desc){SLOT_SIZE, slots}, &uploader));
        check(kb_timeline_start(dev));
        for (size_t piece = 0; piece < FRAMES; piece++)
            memset(data + piece * SLOT_SIZE, (int)piece, SLOT_SIZE);
        check(kb_upload(uploader, target, 0, data, sizeof data));
        draw_lanes(dev, slots == 1 ? 20 : 116, slots == 1 ? "One slot" : "Two slots", KB_LANE_HOST,
                   &scale);
        kb_uploader_destroy(uploader);
    }
    svg_end();
}

static void digest_frames(kb_device *dev, kb_buffer *target, kb_queue *transfers)
{
    enum { THREADS = 4096, WORDS = FRAME_SIZE / 4 };
    kb_kernel *kernel = NULL;
    kb_buffer *pinned = NULL, *digests = NULL;
    kb_buffer_desc pinned_desc = {.size = FRAME_SIZE, .memory = KB_MEMORY_HOST};
    check(kb_kernel_load(dev, "kernels.cl", "digest", &kernel));
    check(kb_buffer_create(dev, &pinned_desc, &pinned));
    check(kb_buffer_create(dev, &(kb_buffer_desc){.size = THREADS * sizeof(int)}, &digests));
    check(kb_buffer_zero(pinned));
    check(kb_buffer_zero(digests));
    check(kb_timeline_start(dev));
    for (int i = 0; i < FRAMES; i++) {
        kb_event *copied = NULL;
        kb_copy_desc copy = {FRAME_SIZE, (size_t)i * FRAME_SIZE, .queue = transfers,
                             .event = &copied};
        kb_launch_desc launch = {
            .groups = {THREADS / 256},
            .threads = {256},
            .args = {kb_buf(target), kb_int(i * WORDS), kb_int(WORDS), kb_buf(digests)}};
        check(kb_buffer_copy(target, pinned, &copy));
        check(kb_queue_wait(NULL, copied));
        check(kb_launch(kernel, &launch));
    }
}

static void draw_overlap(kb_device *dev, kb_buffer *target)
{
    double scale = 0;
    kb_queue *transfers = NULL;
    check(kb_queue_create(dev, &transfers));
    svg_begin("overlap", 720, 200,
              "On one queue, copies and kernels alternate. On two, each frame is copied while the "
              "kernel works on the one before.");
    digest_frames(dev, target, NULL);
    draw_lanes(dev, 20, "One queue", KB_LANE_UPLOAD, &scale);
    digest_frames(dev, target, transfers);
    draw_lanes(dev, 116, "Two queues", KB_LANE_UPLOAD, &scale);
    svg_end();
}

void draw_figures(void)
{
    kb_device *dev = NULL;
    kb_buffer *target = NULL;
    check(kb_device_open("sim", &dev));
    check(kb_buffer_create(dev, &(kb_buffer_desc){.size = (size_t)FRAMES * FRAME_SIZE}, &target));
    draw_paths();
    draw_ring(dev, target);
    draw_overlap(dev, target);
    kb_device_close(dev);
    draw_ring_steps();
}
