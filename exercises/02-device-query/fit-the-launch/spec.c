#include "judge/spec.h"

static kb_device_info device;
static size_t n, depth, best_threads;

static spec_value weighted_sum(size_t i)
{
    size_t sum = 0;
    for (size_t k = 0; k < depth; k++)
        sum += (i + k) % 10 * (depth - k);
    return spec_exactly((double)sum);
}

static size_t largest_group(void)
{
    size_t threads = device.max_group_threads;
    while (threads > 0 && (threads % device.warp_size != 0 || threads > device.max_threads[0] ||
                           threads * depth * sizeof(int) > device.local_memory))
        threads--;
    return threads;
}

void spec_setup(spec_case *c)
{
    device = (kb_device_info){
        .id = "opencl:0:0",
        .name = "the made-up device",
        .languages = KB_OPENCL | KB_CUDA,
        .warp_size = (unsigned)fmax(1, (double)spec_size(c, "warp")),
        .max_group_threads = spec_size(c, "max_group"),
        .max_threads = {spec_size(c, "max_x"), 1, 1},
        .max_groups = {(size_t)spec_param(c, "max_groups", INT32_MAX), 1, 1},
        .global_memory = 1 << 30,
        .max_buffer_size = 1 << 28,
        .local_memory = spec_size(c, "local_kib") << 10,
    };
    spec_device(c, &device);
    n = spec_size(c, "n");
    depth = spec_size(c, "depth");
    best_threads = largest_group();
    spec_output(c, "out", KB_I32, n, .expect = best_threads ? weighted_sum : NULL);
    if (best_threads == 0) {
        spec_returns(c, spec_exactly(KB_UNSUPPORTED));
        spec_allow_host_work(c);
    }
}

void spec_review(spec_case *c, const spec_run *run)
{
    if (best_threads == 0) {
        spec_require(c, run->launches == 0, "not even one warp fits, so launch nothing");
        return;
    }
    size_t groups = 0;
    for (size_t i = 0; i < run->launches; i++) {
        const kb_call *launch = spec_call(run, KB_CALL_LAUNCH, i);
        size_t threads = launch->threads[0];
        spec_require(c, threads % device.warp_size == 0,
                     "a {group} of %zu threads is not a whole number of warps of %u", threads,
                     device.warp_size);
        spec_require(c, threads == best_threads || launch->groups[0] == 1,
                     "the {group}s have %zu threads, but %zu would fit", threads, best_threads);
        groups += launch->groups[0];
    }
    size_t enough = kb_groups_for(n, best_threads);
    size_t fewest_launches = kb_groups_for(enough, device.max_groups[0]);
    spec_require(c, groups == enough, "%zu {group}s were launched, but the job takes %zu of %zu",
                 groups, enough, best_threads);
    spec_require(c, run->launches == fewest_launches, "there were %zu launches, but %zu would do",
                 run->launches, fewest_launches);
}
