#include "tests/generated_comparison.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/harness.h"
#include "tests/kernel_generator.h"
#include "tests/probe.h"

static void expect_outputs(const probe_desc *desc, const uint64_t *expected, const char *kept)
{
    uint64_t *outputs = probe_outputs(desc, kept);
    for (size_t i = 0; i < GENERATED_OUTPUTS; i++)
        if (outputs[i] != expected[i])
            ck_abort_msg(
                "%s as %s: result %zu of thread %zu is %" PRIx64 ", but %" PRIx64 " on PoCL", kept,
                desc->program.path, i / PROBE_THREADS, i % PROBE_THREADS, outputs[i], expected[i]);
    free(outputs);
}

void compare_generated(int seed)
{
    SKIP_UNLESS(probe_pocl(), "needs PoCL");
    bool portable = seed % 2 == 0;
    char *kernel = generate_kernel(seed, portable);
    char *source = probe_source("generated.h", kernel);
    char *kept = kb_format(KB_BUILD_DIR "/generated-%d.cl", seed);
    ck_assert_int_eq(kb_write_file(kept, source, strlen(source)), KB_OK);

    probe_desc desc = {
        .device = probe_pocl(),
        .program = {.source = source, .path = "generated.cl"},
        .seed = seed,
        .output_count = GENERATED_OUTPUTS,
    };
    uint64_t *expected = probe_outputs(&desc, kept);
    desc.device = NULL;
    expect_outputs(&desc, expected, kept);
    desc.program.path = "generated.cu";
    if (portable)
        expect_outputs(&desc, expected, kept);

    remove(kept);
    free(expected);
    free(kept);
    free(source);
    free(kernel);
}
