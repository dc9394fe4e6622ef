#include "judge/spec.h"

enum { WARP = 32, LARGE_IMAGE = 512 * 512 };

static size_t width, height;

static spec_value pixel(size_t i)
{
    return spec_exactly((double)((i / width) ^ (i % width)));
}

void spec_setup(spec_case *c)
{
    size_t side = spec_size(c, "max_side");
    kb_device_info device = {
        .id = "opencl:0:0",
        .name = "the made-up GPU",
        .type = KB_DEVICE_GPU,
        .languages = KB_OPENCL | KB_CUDA,
        .warp_size = WARP,
        .max_group_threads = spec_size(c, "max_group"),
        .max_threads = {side, side, 64},
        .max_groups = {INT32_MAX, UINT16_MAX, UINT16_MAX},
        .global_memory = 1 << 30,
        .max_buffer_size = 1 << 28,
        .local_memory = 32 << 10,
    };
    spec_device(c, &device);
    width = spec_size(c, "width");
    height = spec_size(c, "height");
    spec_output(c, "image", KB_I32, width * height, .cols = width, .expect = pixel);
}

void spec_review(spec_case *c, const spec_run *run)
{
    spec_require(c, run->launches == 1, "there were %zu launches; paint the image with one",
                 run->launches);
    const kb_call *launch = spec_call(run, KB_CALL_LAUNCH, 0);
    if (!launch)
        return;
    const size_t *groups = launch->groups, *threads = launch->threads;
    size_t across = kb_groups_for(width, threads[0]), down = kb_groups_for(height, threads[1]);
    spec_require(c, groups[0] <= across && groups[1] <= down,
                 "the grid has %zu x %zu {group}s of %zu x %zu threads, but %zu x %zu cover the "
                 "image; the rest have nothing to do",
                 groups[0], groups[1], threads[0], threads[1], across, down);
    spec_prefer(c, width * height < LARGE_IMAGE || threads[0] * threads[1] >= WARP, 0.5,
                "a {group} of %zu x %zu threads leaves lanes of its warp idle; give it at least %d",
                threads[0], threads[1], WARP);
}
