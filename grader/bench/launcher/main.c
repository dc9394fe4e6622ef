/* Times one launch. It is also built against the baseline's runtime, so it uses only what that has.
 *
 *   kb-launcher MODE EXERCISE FILE SIDE TIMES
 *
 * MODE is checked, unchecked, unset (checked, on inputs that were never written), pocl, oclgrind,
 * or opencl (the first device, for `kernelbook run`). TIMES multiplies the first side, and so the
 * work. It prints the seconds of the first launch and of the last, its peak memory and a checksum.
 * A launch that compiles, unchecked or on PoCL, is made twice. A checked one is not, since a repeat
 * may be spared its checks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "workloads.h"

#define TRY(call) ((call) == KB_OK ? (void)0 : fail(kb_last_error(), EXIT_FAILURE))

static void fail(const char *why, int status)
{
    fprintf(stderr, "%s\n", why);
    exit(status);
}

static void *allocate(size_t size)
{
    void *bytes = calloc(size, 1);
    if (!bytes)
        fail("out of memory", EXIT_FAILURE);
    return bytes;
}

static double now(void)
{
    struct timespec time;
    const char *clock = getenv("CLOCK");
    clock_gettime(clock && strcmp(clock, "cpu") == 0 ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC,
                  &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Small whole numbers add exactly in any order. A seed of 0 gives zeros. */
static kb_arg make_buffer(kb_device *dev, kb_element element, size_t count, uint64_t seed)
{
    size_t size = count * kb_element_size(element);
    void *bytes = allocate(size);
    kb_fill fill = {KB_FILL_INTEGERS, element, 0, element == KB_U8 ? 255 : 9, seed};
    if (seed)
        kb_fill_bytes(&fill, 0, size, bytes);
    kb_buffer *buffer = NULL;
    TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = size, .flags = KB_COPY_HOST, .host = bytes},
                         &buffer));
    free(bytes);
    return kb_buf(buffer);
}

static kb_arg make_unset_buffer(kb_device *dev, kb_element element, size_t count)
{
    kb_buffer *buffer = NULL;
    TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = count * kb_element_size(element)},
                         &buffer));
    return kb_buf(buffer);
}

static uint64_t checksum(kb_buffer *output, size_t count)
{
    uint32_t *words = allocate(count * sizeof *words);
    uint64_t sum = 0;
    TRY(kb_buffer_read(output, words, count * sizeof *words));
    for (size_t i = 0; i < count; i++)
        sum = kb_mix(sum, words[i]);
    free(words);
    return sum;
}

static double time_launch(kb_device *dev, kb_kernel *kernel, const kb_launch_desc *desc)
{
    TRY(kb_device_finish(dev));
    double start = now();
    TRY(kb_launch(kernel, desc));
    TRY(kb_device_finish(dev));
    return now() - start;
}

static void launch(kb_device *dev, const char *mode, const workload *work, const char *path,
                   size_t side, size_t times)
{
    bool is_unset = strcmp(mode, "unset") == 0;
    bool repeats = strcmp(mode, "unchecked") == 0 || strcmp(mode, "pocl") == 0;
    size_t first = side * times, elements = workload_elements(work, side, times);
    size_t outputs = workload_outputs(work, elements);
    kb_kernel *kernel = NULL;
    kb_launch_desc desc = {.threads = {work->threads[0], work->threads[1]}};
    TRY(kb_kernel_load(dev, path, work->kernel, &kernel));
    desc.groups[0] = (work->rank == 1 ? first : side) / work->share[0];
    desc.groups[1] = work->rank == 1 ? 0 : first / work->share[1];
    for (unsigned i = 0; i < work->input_count; i++)
        desc.args[i] = is_unset ? make_unset_buffer(dev, work->element, elements)
                                : make_buffer(dev, work->element, elements, i + 1);
    kb_arg *output = &desc.args[work->input_count];
    *output = make_buffer(dev, KB_U32, outputs, 0);
    for (unsigned i = 0; i < work->rank; i++)
        output[1 + i] = kb_int((int)(i == 0 ? first : side));

    double seconds = time_launch(dev, kernel, &desc);
    double again = repeats ? time_launch(dev, kernel, &desc) : seconds;
    uint64_t sum = is_unset ? 0 : checksum(output->as.buffer, outputs);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%.9f %.9f %ld %llu\n", seconds, again, usage.ru_maxrss * 1024, (unsigned long long)sum);
}

static const char *find_platform(const char *name)
{
    enum { MOST = 16 };
    static kb_device_info infos[MOST];
    size_t count = kb_device_list(infos, MOST);
    for (size_t i = 0; i < count && i < MOST; i++)
        if (strstr(infos[i].platform, name))
            return infos[i].id;
    fail("it is not installed", KB_NO_DEVICE);
    return NULL;
}

/* The runtime opens the ICD loader itself, which the `oclgrind` wrapper's preloading cannot reach.
 * So load Oclgrind as the only driver, with the variables that the wrapper's two flags set. */
static const char *find_oclgrind(void)
{
    static const char *const drivers[] = {"/usr/lib/oclgrind/liboclgrind-rt-icd.so",
                                          "/usr/lib64/liboclgrind-rt-icd.so",
                                          "/usr/local/lib/liboclgrind-rt-icd.so"};
    for (size_t i = 0; i < sizeof drivers / sizeof *drivers; i++)
        if (access(drivers[i], R_OK) == 0)
            setenv("OCL_ICD_VENDORS", drivers[i], 1);
    setenv("OCLGRIND_DATA_RACES", "1", 1);
    setenv("OCLGRIND_UNINITIALIZED", "1", 1);
    return find_platform("Oclgrind");
}

static kb_device *open_device(const char *mode)
{
    const char *name = strcmp(mode, "pocl") == 0 ? find_platform("Portable Computing Language")
                       : strcmp(mode, "oclgrind") == 0 ? find_oclgrind()
                       : strcmp(mode, "opencl") == 0   ? mode
                                                       : NULL;
    kb_sim_options options = {.unchecked = strcmp(mode, "unchecked") == 0};
#ifndef FOR_BASELINE
    options.defers_garbage = strcmp(mode, "unset") == 0;
#endif
    kb_device *dev = NULL;
    TRY(kb_device_open(name ? name : "sim", &dev));
    if (!name)
        kb_sim_reset(dev, &options);
    return dev;
}

int main(int argc, char **argv)
{
    const workload *work = NULL;
    for (size_t i = 0; argc == 6 && i < WORKLOADS; i++)
        if (strcmp(workloads[i].exercise, argv[2]) == 0)
            work = &workloads[i];
    if (!work)
        fail("usage: kb-launcher MODE EXERCISE FILE SIDE TIMES", EXIT_FAILURE);

    kb_device *dev = open_device(argv[1]);
    launch(dev, argv[1], work, argv[3], strtoul(argv[4], NULL, 10), strtoul(argv[5], NULL, 10));
    kb_device_close(dev);
    return EXIT_SUCCESS;
}
