#include <stdio.h>

#include "judge/spec.h"

enum { MOST_DEVICES = 24, MACHINES = 4, CROWDED = MACHINES };

typedef struct {
    const char *name; /* NULL ends a machine's list */
    kb_device_type type;
    unsigned units, mhz;
    size_t buffer_mib;
    bool has_double;
} device;

static const device machines[MACHINES][MOST_DEVICES] = {
    {
        {"Laptop CPU", KB_DEVICE_CPU, 16, 3600, 4096, true},
        {"Built-in GPU", KB_DEVICE_GPU, 24, 1100, 1024, false},
    },
    {
        {"Old GPU", KB_DEVICE_GPU, 48, 800, 4096, true},
        {"Desktop CPU", KB_DEVICE_CPU, 32, 4000, 16384, true},
        {"New GPU", KB_DEVICE_GPU, 40, 2400, 2048, true},
        {"Accelerator", KB_DEVICE_OTHER, 400, 500, 12288, false},
    },
    {
        {"Server CPU", KB_DEVICE_CPU, 128, 2800, 65536, true},
        {"Display GPU", KB_DEVICE_GPU, 2, 2500, 128, false},
        {"Small GPU A", KB_DEVICE_GPU, 58, 2040, 6144, true},
        {"Small GPU B", KB_DEVICE_GPU, 58, 2040, 6144, true},
        {"Accelerator", KB_DEVICE_OTHER, 900, 500, 8192, true},
        {"Small GPU C", KB_DEVICE_GPU, 58, 2040, 6144, true},
        {"Large GPU A", KB_DEVICE_GPU, 108, 1410, 10240, true},
        {"Large GPU B", KB_DEVICE_GPU, 108, 1410, 10240, true},
    },
    {
        {"Accelerator", KB_DEVICE_OTHER, 90000, 1100, 8192, true},
        {"Display GPU", KB_DEVICE_GPU, 1, 200, 128, false},
    },
};

static device devices[MOST_DEVICES];
static int count;

static device random_device(spec_case *c)
{
    static const kb_device_type types[] = {KB_DEVICE_CPU, KB_DEVICE_GPU, KB_DEVICE_OTHER};
    device made = {.name = "Made-up device", .type = types[(int)spec_random(c, 0, 3)]};
    made.units = (unsigned)spec_random(c, 1, 150);
    made.mhz = (unsigned)spec_random(c, 500, 4000);
    made.buffer_mib = (size_t)512 << (int)spec_random(c, 0, 6);
    made.has_double = spec_random(c, 0, 3) >= 1;
    return made;
}

static void offer(spec_case *c, const device *made)
{
    kb_device_info info = {
        .type = made->type,
        .languages = KB_OPENCL | KB_CUDA,
        .compute_units = made->units,
        .clock_mhz = made->mhz,
        .global_memory = made->buffer_mib << 22,
        .max_buffer_size = made->buffer_mib << 20,
        .has_double = made->has_double,
    };
    snprintf(info.id, sizeof info.id, "opencl:0:%d", count);
    snprintf(info.name, sizeof info.name, "%s", made->name);
    spec_device(c, &info);
    devices[count++] = *made;
}

void spec_setup(spec_case *c)
{
    int random_count = (int)fmin(spec_param(c, "devices", 0), MOST_DEVICES);
    count = 0;
    while (count < random_count) {
        device made = random_device(c);
        offer(c, &made);
    }
    if (count == 0 && spec_size(c, "machine") == CROWDED)
        while (count < MOST_DEVICES)
            offer(c, &(device){"Cluster GPU", KB_DEVICE_GPU, 60 + count, 1400, 4096, true});
    if (count == 0) {
        const device *listed = machines[spec_size(c, "machine") % MACHINES];
        while (count < MOST_DEVICES && listed[count].name)
            offer(c, &listed[count]);
    }
    spec_set(c, "buffer_bytes", (double)(spec_size(c, "buffer_mib") << 20));
}

/* Higher is better; 0 if it cannot do the job. */
static double merit(spec_case *c, const device *d)
{
    if (d->buffer_mib < spec_size(c, "buffer_mib") ||
        (spec_size(c, "needs_double") && !d->has_double))
        return 0;
    return (d->type == KB_DEVICE_GPU ? 1e9 : 0) + d->units * d->mhz;
}

typedef struct {
    char text[160];
} description;

static description describe(int index)
{
    description out;
    if (index < 0 || index >= count) {
        snprintf(out.text, sizeof out.text, "%d (no device)", index);
        return out;
    }
    const device *d = &devices[index];
    snprintf(out.text, sizeof out.text, "%d (%s: %u units at %u MHz, buffers to %zu MiB, %s)",
             index, d->name, d->units, d->mhz, d->buffer_mib,
             d->has_double ? "doubles" : "no doubles");
    return out;
}

#define RULE(which) "pick_device() chose %s, but the rules choose %s; see " which

void spec_review(spec_case *c, const spec_run *run)
{
    int best = -1, got = (int)run->returned;
    for (int i = 0; i < count; i++)
        if (merit(c, &devices[i]) > (best < 0 ? 0 : merit(c, &devices[best])))
            best = i;
    if (got == best)
        return;
    bool is_able = got >= 0 && got < count && merit(c, &devices[got]) > 0;
    description chosen = describe(got), right = describe(best);
    spec_require(c, is_able, RULE("rule 1, on which devices can do the job"), chosen.text,
                 right.text);
    if (!is_able)
        return;
    spec_require(c, (devices[got].type == KB_DEVICE_GPU) == (devices[best].type == KB_DEVICE_GPU),
                 RULE("rule 2, that a GPU comes first"), chosen.text, right.text);
    spec_require(c, false, RULE("rule 3, on speed and ties"), chosen.text, right.text);
}
