#include "tests/builtin_comparison.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/harness.h"
#include "tests/probe.h"

/* As in builtins.cl. */
enum { AS_BITS = 1, AS_EXACT_REAL, AS_NEAR_REAL };

enum { MAX_RESULTS = 160, MAX_LINES = 512, MAX_REPORT = 3000 };

static const struct {
    const char *name, *as_unsigned, *as_signed;
    double tolerance; /* relative: the 16 ulps that OpenCL allows, and a margin; 0 for integers */
} types[BUILTIN_TYPES] = {
    {"T=char", "U=uchar", "S=char", 0},      {"T=uchar", "U=uchar", "S=char", 0},
    {"T=short", "U=ushort", "S=short", 0},   {"T=ushort", "U=ushort", "S=short", 0},
    {"T=int", "U=uint", "S=int", 0},         {"T=uint", "U=uint", "S=int", 0},
    {"T=long", "U=ulong", "S=long", 0},      {"T=ulong", "U=ulong", "S=long", 0},
    {"T=float", "U=uint", "S=int", 0x1p-18}, {"T=double", "U=ulong", "S=long", 0x1p-47},
};

static const int widths[BUILTIN_WIDTHS] = {1, 2, 3, 4, 8, 16};

static double as_real(uint64_t bits)
{
    double real = 0;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static bool agree(uint64_t how, uint64_t ours, uint64_t theirs, double tolerance)
{
    double a = as_real(ours);
    double b = as_real(theirs);
    if (how == AS_BITS)
        return ours == theirs;
    if (a == b || (isnan(a) && isnan(b)))
        return true;
    return how == AS_NEAR_REAL && fabs(a - b) <= tolerance * fmin(fabs(a), fabs(b)) + 0x1p-126;
}

void compare_builtins(int type, int width)
{
    SKIP_UNLESS(probe_pocl(), "needs PoCL");
    char width_define[16];
    snprintf(width_define, sizeof width_define, "W=%d", widths[width]);
    probe_desc desc = {
        .program = {.path = PROBE_FOLDER "builtins.cl",
                    .defines = {types[type].name, types[type].as_unsigned, types[type].as_signed,
                                width_define,
                                types[type].tolerance > 0 ? "IS_REAL=1" : "IS_REAL=0"}},
        .seed = type * BUILTIN_WIDTHS + width,
        .output_count = (size_t)2 * PROBE_THREADS * MAX_RESULTS * widths[width],
    };
    uint64_t *ours = probe_outputs(&desc, types[type].name);
    desc.device = probe_pocl();
    uint64_t *theirs = probe_outputs(&desc, types[type].name);
    ck_assert_uint_ne(ours[0], 0);

    kb_text report = {0};
    bool reported[MAX_LINES] = {0};
    for (size_t i = 0; i < desc.output_count && report.length < MAX_REPORT; i += 2) {
        size_t line = ours[i] / 4 % MAX_LINES;
        if (reported[line] || (ours[i] == theirs[i] && agree(ours[i] % 4, ours[i + 1],
                                                             theirs[i + 1], types[type].tolerance)))
            continue;
        reported[line] = true;
        kb_text_printf(&report,
                       "\n  builtins.cl:%zu: sim %" PRIx64 " (%.9g), PoCL %" PRIx64 " (%.9g)", line,
                       ours[i + 1], as_real(ours[i + 1]), theirs[i + 1], as_real(theirs[i + 1]));
    }
    ck_assert_msg(report.length == 0, "%s %s%s", types[type].name, width_define, report.data);
    free(ours);
    free(theirs);
}
