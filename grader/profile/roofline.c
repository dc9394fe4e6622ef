/* The rate that a kernel reaches, under the two limits of bandwidth and arithmetic. */
#include <math.h>

#include "profile/figures.h"
#include "sim/sim.h"

enum { WIDTH = 520, HEIGHT = 300, LEFT = 64, RIGHT = 505, TOP = 12, BOTTOM = 255 };

/* Powers of ten at both ends of an axis. */
typedef struct {
    int low, high;
} decades;

static double place(decades axis, double value, double from, double to)
{
    return from + (to - from) * (log10(value) - axis.low) / (axis.high - axis.low);
}

static void draw_grid(kb_text *out, decades across, decades up)
{
    for (int power = across.low; power <= across.high; power++) {
        double x = place(across, pow(10, power), LEFT, RIGHT);
        kb_text_printf(out,
                       "<path class=\"grid\" d=\"M%.1f %dV%d\"/>"
                       "<text x=\"%.1f\" y=\"%d\" class=\"middle\">%g</text>\n",
                       x, TOP, BOTTOM, x, BOTTOM + 16, pow(10, power));
    }
    for (int power = up.low; power <= up.high; power++) {
        double y = place(up, pow(10, power), BOTTOM, TOP);
        kb_text_printf(out,
                       "<path class=\"grid\" d=\"M%d %.1fH%d\"/>"
                       "<text x=\"%d\" y=\"%.1f\" class=\"end\">%g</text>\n",
                       LEFT, y, RIGHT, LEFT - 6, y + 4, pow(10, power));
    }
}

void figure_roofline(kb_text *out, const kb_launch_cost *cost)
{
    const kb_gpu *gpu = kb_sim_gpu();
    /* A kernel of integers has no flops, so it is drawn by its instructions. */
    bool has_flops = cost->counts.flops > 0;
    double operations = has_flops ? cost->counts.flops : cost->counts.lane_instructions;
    double bytes = cost->totals.dram_read_bytes + cost->totals.dram_write_bytes;
    if (!(bytes > 0 && operations > 0))
        return;
    const char *unit = has_flops ? "GFLOP/s" : "billion instructions/s";
    const char *work = has_flops ? "flops" : "instructions";
    double peak =
        gpu->units * gpu->clock_mhz / 1e3 * KB_WARP_LANES / gpu->issue_cycles * (1 + has_flops);
    double bandwidth = fmax(gpu->dram_copy_gbs, gpu->dram_read_gbs), ridge = peak / bandwidth;
    double intensity = operations / bytes, rate = operations / 1e3 / cost->microseconds;
    double roof = fmin(peak, intensity * bandwidth);

    decades across = {(int)floor(log10(fmin(intensity / 2, ridge / 100))),
                      (int)ceil(log10(fmax(intensity * 2, ridge * 10)))};
    double lowest_roof = pow(10, across.low) * bandwidth;
    decades up = {(int)floor(log10(fmin(rate / 2, lowest_roof))), (int)ceil(log10(peak * 1.5))};
    double x = place(across, intensity, LEFT, RIGHT), y = place(up, rate, BOTTOM, TOP);
    double peak_y = place(up, peak, BOTTOM, TOP);
    bool label_left = x > RIGHT - 100;

    kb_text_printf(out,
                   "<figure><svg viewBox=\"0 0 %d %d\" width=\"%d\" role=\"img\" "
                   "aria-label=\"Roofline\">\n",
                   WIDTH, HEIGHT, WIDTH);
    draw_grid(out, across, up);
    kb_text_printf(out, "<path class=\"roof\" d=\"M%d %.1fL%.1f %.1fH%d\"/>\n", LEFT,
                   place(up, lowest_roof, BOTTOM, TOP), place(across, ridge, LEFT, RIGHT), peak_y,
                   RIGHT);
    kb_text_printf(out,
                   "<path class=\"gap\" d=\"M%.1f %.1fV%.1f\"/>"
                   "<circle class=\"point\" cx=\"%.1f\" cy=\"%.1f\" r=\"5\"/>"
                   "<text x=\"%.1f\" y=\"%.1f\" class=\"strong%s\">this kernel</text>\n",
                   x, y, place(up, roof, BOTTOM, TOP), x, y, x + (label_left ? -9 : 9), y + 14,
                   label_left ? " end" : "");
    kb_text_printf(
        out,
        "<text x=\"%d\" y=\"%d\" class=\"middle\">%s for each byte of device memory</text>"
        "<text transform=\"translate(12 %d) rotate(-90)\" class=\"middle\">%s</text>\n",
        (LEFT + RIGHT) / 2, HEIGHT - 8, work, (TOP + BOTTOM) / 2, unit);
    kb_text_printf(
        out,
        "</svg><figcaption>The slope is the memory's %.0f GB/s, and the flat part the "
        "GPU's %.0f %s. With %.3g %s a byte, this kernel reaches %.3g%% of the roof above "
        "it.</figcaption></figure>\n",
        bandwidth, peak, unit, intensity, work, fmin(100, 100 * rate / roof));
}
