/* Chapter 3's figures. */
#include <stdlib.h>

#include "svg.h"
#include "trace.h"

static void draw_arrow(double x1, double x2, double y, const char *colour, const char *label)
{
    svg_line(x1, y, x2, y, STYLE(.stroke = colour, .width = 2, .arrow = true));
    svg_text((x1 + x2) / 2, y - 13, STYLE(.fill = colour, .anchor = SVG_MIDDLE), "%s", label);
}

static void draw_five_steps(void)
{
    svg_begin("five-steps", 700, 330,
              "The host and the device each have their own memory. The host opens the device, "
              "uploads a and b into buffers, builds the kernel, launches it, and reads c back.");
    svg_rect(20, 20, 170, 290, STYLE(.fill = PALE, .stroke = RULE));
    svg_rect(400, 20, 280, 290, STYLE(.fill = PALE, .stroke = RULE));
    svg_text(105, 45, STYLE(.anchor = SVG_MIDDLE, .bold = true, .size = 15), "Host");
    svg_text(540, 45, STYLE(.anchor = SVG_MIDDLE, .bold = true, .size = 15), "Device");
    svg_style input = {.fill = PALE_BLUE, .stroke = BLUE};
    svg_style code = {.fill = PALE_PURPLE, .stroke = PURPLE};
    svg_style output = {.fill = PALE_GREEN, .stroke = GREEN};

    draw_arrow(190, 398, 50, MUTED, "1. open");
    svg_cell(40, 85, 130, 34, input, "arrays a and b");
    draw_arrow(170, 418, 102, BLUE, "2. create buffers, upload");
    svg_cell(420, 85, 240, 34, input, "buffers a and b");
    svg_cell(40, 150, 130, 34, code, "add.cl or add.cu");
    draw_arrow(170, 418, 167, PURPLE, "3. build");
    draw_arrow(190, 418, 207, PURPLE, "4. launch");
    svg_cell(420, 150, 240, 72, code, "the kernel, once in each thread");
    svg_cell(420, 255, 240, 34, output, "buffer c");
    draw_arrow(420, 172, 272, GREEN, "5. read back");
    svg_cell(40, 255, 130, 34, output, "array c");

    svg_line(540, 119, 540, 148, STYLE(.stroke = BLUE, .width = 2, .arrow = true));
    svg_text(552, 134, STYLE(.fill = BLUE), "loads");
    svg_line(540, 222, 540, 253, STYLE(.stroke = GREEN, .width = 2, .arrow = true));
    svg_text(552, 238, STYLE(.fill = GREEN), "stores");
    svg_end();
}

static void draw_grid_stride(void)
{
    enum { N = 21, GROUPS = 2, THREADS = 4, CELL = 28, LEFT = 92, TOP = 72, ROW = 38 };
    static const char source[] =
        "__kernel void fill(__global float *x, int n) {"
        "    for (int i = get_global_id(0); i < n; i += get_global_size(0)) x[i] = 1;"
        "}";
    trace t = trace_launch(
        &(kb_program_desc){.source = source, .language = KB_OPENCL}, "fill",
        &(kb_launch_desc){.groups = {GROUPS},
                          .threads = {THREADS},
                          .args = {kb_buf(trace_buffer(N * sizeof(float), NULL)), kb_int(N)}});

    svg_begin("grid-stride", 700, 232,
              "Eight threads cover 21 elements in three passes. Thread 0 takes elements 0, 8 and "
              "16. In the last pass only threads 0 to 4 have an element.");
    svg_text(20, 24, STYLE(.bold = true), "Which thread stores each element, and when");
    svg_text(LEFT - 10, TOP - 16, STYLE(.fill = MUTED, .anchor = SVG_END), "element");
    for (int i = 0; i < N; i++)
        svg_text(LEFT + (i + 0.5) * CELL, TOP - 16, STYLE(.fill = MUTED, .anchor = SVG_MIDDLE),
                 "%d", i);
    for (int pass = 0; pass < 3; pass++) {
        svg_text(LEFT - 10, TOP + pass * ROW + CELL / 2.0, STYLE(.anchor = SVG_END), "pass %d",
                 pass + 1);
        for (int i = 0; i < N; i++)
            svg_rect(LEFT + i * CELL, TOP + pass * ROW, CELL, CELL, STYLE(.stroke = RULE));
    }
    int passes[GROUPS * THREADS] = {0};
    for (const kb_sim_access *a = t.accesses; a < t.accesses + t.count; a++) {
        unsigned id = a->group * THREADS + a->thread;
        svg_cell(LEFT + a->index * CELL, TOP + passes[id]++ * ROW, CELL, CELL,
                 STYLE(.fill = svg_pale(a->group), .stroke = svg_strong(a->group)), "%u", id);
    }
    for (unsigned group = 0; group < GROUPS; group++) {
        double x = LEFT + group * 200;
        svg_rect(x, 199, 14, 14, STYLE(.fill = svg_pale(group), .stroke = svg_strong(group)));
        svg_text(x + 22, 206, STYLE(.fill = DARK), "group %u: threads %u to %u", group,
                 group * THREADS, (group + 1) * THREADS - 1);
    }
    svg_end();
    free(t.accesses);
}

static void draw_span(double x1, double x2, double y, const char *colour, const char *label)
{
    svg_style line = {.stroke = colour, .width = 2};
    svg_line(x1, y, x2, y, line);
    svg_line(x1, y - 5, x1, y + 5, line);
    svg_line(x2, y - 5, x2, y + 5, line);
    svg_text(x1, y + 17, STYLE(.fill = colour), "%s", label);
}

static void draw_clocks(void)
{
    enum { CALL = 90, RETURN = 185, START = 240, END = 570, WOKEN = 610 };
    svg_begin(
        "clocks", 700, 300,
        "A timeline. kb_launch returns before the kernel starts. A wall clock around the call "
        "misses the kernel, one around the call and the wait includes overheads, and an event "
        "spans the kernel itself.");
    svg_text(20, 51, STYLE(.bold = true), "Host");
    svg_text(20, 115, STYLE(.bold = true), "Device");
    svg_line(CALL, 115, 680, 115, STYLE(.stroke = RULE, .arrow = true));
    svg_text(680, 133, STYLE(.fill = MUTED, .anchor = SVG_END), "time");
    svg_cell(CALL, 34, RETURN - CALL, 34, STYLE(.fill = PALE_BLUE, .stroke = BLUE), "kb_launch");
    svg_cell(RETURN, 34, WOKEN - RETURN, 34, STYLE(.fill = PALE, .stroke = RULE), "kb_event_wait");
    svg_cell(START, 98, END - START, 34, STYLE(.fill = PALE_GREEN, .stroke = GREEN),
             "the kernel runs");
    svg_line(RETURN - 20, 68, START - 2, 100, STYLE(.stroke = MUTED, .arrow = true));
    svg_line(END, 98, WOKEN - 3, 70, STYLE(.stroke = MUTED, .arrow = true));
    draw_span(START, END, 160, GREEN, "the event: the kernel");
    draw_span(CALL, WOKEN, 208, BLUE,
              "a wall clock, stopped after the wait: the kernel and the messages both ways");
    draw_span(CALL, RETURN, 256, RED, "a wall clock, stopped too soon: only the asking");
    svg_end();
}

void draw_figures(void)
{
    draw_five_steps();
    draw_grid_stride();
    draw_clocks();
}
