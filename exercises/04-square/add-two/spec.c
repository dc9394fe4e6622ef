#include "judge/spec.h"

static const spec_array *x;

static spec_value plus_two(size_t i)
{
    spec_value sum = {0};
    spec_add(&sum, spec_at(x, i));
    spec_add(&sum, 2);
    return sum;
}

/* A small grid limit lets a short array stand in for one of billions. */
static void make_up_device(spec_case *c)
{
    size_t max_groups = (size_t)spec_param(c, "max_groups", 65535);
    kb_device_info info = {
        .id = "opencl:0:0",
        .platform = "Made-up platform",
        .name = "Made-up GPU",
        .type = KB_DEVICE_GPU,
        .languages = KB_OPENCL | KB_CUDA,
        .compute_units = 4,
        .warp_size = 32,
        .max_group_threads = 1024,
        .max_threads = {1024, 1024, 64},
        .max_groups = {max_groups, 1, 1},
        .global_memory = 1 << 30,
        .max_buffer_size = 1 << 28,
        .local_memory = 48 << 10,
        .constant_memory = 64 << 10,
    };
    spec_device(c, &info);
}

void spec_setup(spec_case *c)
{
    x = spec_inout(c, "x", KB_F32, spec_size(c, "n"), .expect = plus_two);
    make_up_device(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    spec_require(c, run->uploads + run->downloads == 0,
                 "the array is already on the device, and should stay there; copy nothing");
    const kb_call *launch, *largest = NULL;
    for (size_t i = 0; (launch = spec_call(run, KB_CALL_LAUNCH, i)); i++) {
        spec_require(c, !*launch->pattern || !launch->from_source,
                     "a ready-made kernel did the work; launch your own");
        if (!largest ||
            launch->groups[0] * launch->threads[0] > largest->groups[0] * largest->threads[0])
            largest = launch;
    }
    spec_require_no_leaks(c, run);

    bool could_spread = x->desc.count > 4096 && spec_param(c, "max_groups", 2) > 1;
    if (could_spread && largest)
        spec_prefer(
            c, largest->groups[0] > 1 && largest->threads[0] >= 32, 0.3,
            "%zu x %zu threads shared %zu elements; use several {group}s, each of at least a warp",
            largest->groups[0], largest->threads[0], x->desc.count);
}
