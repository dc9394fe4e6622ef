/* The simulator's findings, on the kernels in faults/.
 *
 * Each runs as 2 groups of 64 threads, on x (100 floats, read-only), y (128 floats, never
 * written), zeros (8 ints) and n = 100. A comment "// KIND: words" marks the line of the first
 * finding; a kernel without one must be clean. Neither may depend on the order of the groups. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/sim.h"
#include "tests/targets.h"

enum { N = 100, THREADS = 64, GROUPS = 2, ORDERS = 4, LIMIT = 200000, OUTPUT_LIMIT = 100 };

typedef struct {
    const char *path;
    char kernel[64], kind[32], words[160];
    unsigned line;
} specimen;

static specimen *specimens;
static size_t specimen_count;

static void read_specimens(const char *path)
{
    FILE *file = fopen(path, "r");
    char text[256], name[64];
    for (unsigned line = 1; file && fgets(text, sizeof text, file); line++) {
        const char *mark = strstr(text, "// ");
        if (sscanf(text, "KERNEL(%63[^)]", name) == 1) {
            specimen *next = KB_PUSH(specimens, specimen_count);
            next->path = path;
            memcpy(next->kernel, name, sizeof name);
        } else if (mark && specimen_count > 0) {
            specimen *last = &specimens[specimen_count - 1];
            last->line =
                sscanf(mark, "// %31[^:]: %159[^\n]", last->kind, last->words) == 2 ? line : 0;
        }
    }
    if (!file || fclose(file) != 0)
        abort();
}

static kb_status run(kb_device *dev, kb_kernel *kernel, uint64_t order)
{
    static const float ones[N] = {1};
    static const int zeros[8];
    kb_buffer *x = NULL;
    kb_buffer_desc input = {
        .size = sizeof ones, .flags = KB_READ_ONLY | KB_COPY_HOST, .host = ones};
    EXPECT_OK(kb_buffer_create(dev, &input, &x));
    kb_buffer *y = test_buffer(dev, NULL, sizeof(float) * GROUPS * THREADS);

    /* Costing comes first, and must neither hide a fault nor leave a trace. */
    kb_sim_reset(dev, &(kb_sim_options){.instruction_limit = LIMIT,
                                        .output_limit = OUTPUT_LIMIT,
                                        .order_seed = order,
                                        .costing = KB_SIM_COST_SAMPLE});
    kb_launch_desc launch = {
        .groups = {GROUPS},
        .threads = {THREADS},
        .args = {kb_buf(x), kb_buf(y), kb_buf(test_buffer(dev, zeros, sizeof zeros)), kb_int(N)},
    };
    return kb_launch(kernel, &launch);
}

START_TEST(first_finding_is_the_marked_one)
{
    const specimen *s = &specimens[_i];
    kb_device *dev = NULL;
    kb_kernel *kernel = NULL;
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");
    EXPECT_OK(kb_device_open("sim", &dev));
    EXPECT_OK(kb_kernel_load(dev, s->path, s->kernel, &kernel));

    for (uint64_t order = 0; order < ORDERS; order++) {
        kb_status status = run(dev, kernel, order);
        const char *said = status == KB_OK ? "nothing" : kb_last_error();
        char *start = kb_format("%s:%u: %s: ", s->path, s->line, s->kind);
        bool is_expected = s->line ? strstr(said, start) == said && strstr(said, s->words)
                                   : status == KB_OK && kb_sim_last_report(dev)->cost_count == 1;
        ck_assert_msg(is_expected, "%s: expected %s...%s, but got %s", s->kernel, start, s->words,
                      said);
        free(start);
    }
    kb_device_close(dev);
}

Suite *test_suite(void)
{
    read_specimens("runtime/tests/faults/order.cu");
    read_specimens("runtime/tests/faults/values.cu");
    read_specimens("runtime/tests/faults/spaces.cl");

    Suite *suite = suite_create("findings");
    TCase *kernels = tcase_create("kernels");
    tcase_add_loop_test(kernels, first_finding_is_the_marked_one, 0, (int)specimen_count);
    suite_add_tcase(suite, kernels);
    return suite;
}
