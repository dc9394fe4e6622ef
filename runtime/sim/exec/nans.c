#include "sim/exec/nans.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "sim/ir/math_functions.h"

/* A quiet NaN, seven bits of our own, and the origin's number. A conversion between float and
 * double keeps them all. The second is a double's high word, and its low word is 0. */
enum { FLOAT_TAG = 0x7FED0000, FLOAT_SHIFT = 3, DOUBLE_TAG = 0x7FFDA000, MAX_ORIGINS = 1 << 12 };

typedef struct {
    kb_source_line at;
    const char *operation;
} nan_origin;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static nan_origin *origins;
static size_t origin_count;
static _Atomic uint64_t made;

static const char *operation_of(const sim_instruction *in, double a, double b)
{
    if (in->op == SIM_MATH)
        return in->imm == KB_MATH_SQRT ? "the square root of a negative number"
               : a < 0                 ? "a function that is not defined for its negative argument"
                                       : "a function that is not defined for its argument";
    if (in->op == SIM_FDIV)
        return a == 0 ? "0 / 0" : "infinity / infinity";
    return a == 0 || b == 0 ? "0 * infinity" : "infinity - infinity";
}

/* MAX_ORIGINS if there are too many. */
static uint32_t number_of(const sim_code *code, const sim_instruction *in, const char *operation)
{
    const sim_site *site = &code->sites[in->site];
    const char *file = code->data + site->file;
    size_t i = 0;
    pthread_mutex_lock(&lock);
    while (i < origin_count &&
           (origins[i].at.line != site->line || origins[i].operation != operation ||
            strcmp(origins[i].at.file, file) != 0))
        i++;
    if (i == origin_count && i < MAX_ORIGINS)
        *KB_PUSH(origins, origin_count) = (nan_origin){kb_line_at(file, site->line), operation};
    pthread_mutex_unlock(&lock);
    return (uint32_t)i;
}

static double value_of(const sim_lanes *lanes, unsigned bits, unsigned lane)
{
    return bits == 64 ? lanes->f64[lane] : lanes->f32[lane];
}

static void tag_fresh_ones(const sim_warp *warp, const sim_instruction *in, uint32_t mask,
                           sim_lanes *out)
{
    SIM_EACH_LANE (lane, mask) {
        double a = value_of(sim_register(warp, in->a), in->bits, lane);
        double b = in->b ? value_of(sim_register(warp, in->b), in->bits, lane) : 0;
        double c = in->c ? value_of(sim_register(warp, in->c), in->bits, lane) : 0;
        if (isnan(a) || isnan(b) || isnan(c) || !isnan(value_of(out, in->bits, lane)))
            continue;
        uint32_t number = number_of(warp->launch->code, in, operation_of(in, a, b));
        made++;
        if (number < MAX_ORIGINS && in->bits == 64)
            out->u64[lane] = (uint64_t)(DOUBLE_TAG | number) << 32;
        else if (number < MAX_ORIGINS)
            out->u32[lane] = FLOAT_TAG | number << FLOAT_SHIFT;
    }
}

/* A fresh NaN has no payload yet, so those that are only passed on cost nothing more. */
SIM_ALSO_FOR("avx2")
void sim_tag_nans(const sim_warp *warp, const sim_instruction *in, uint32_t mask, sim_lanes *out)
{
    uint32_t fresh = 0;
    if (in->bits == 64)
        for (unsigned l = 0; l < SIM_LANES; l++)
            fresh |= out->u64[l] << 1 == 0xFFF0000000000000;
    else
        for (unsigned l = 0; l < SIM_LANES; l++)
            fresh |= out->u32[l] << 1 == 0xFF800000;
    if (fresh)
        tag_fresh_ones(warp, in, mask, out);
}

uint64_t sim_nans_made(void)
{
    return made;
}

SIM_ALSO_FOR("avx2")
bool sim_has_untagged_nan(const char *bytes, size_t size)
{
    uint32_t found = 0;
    for (size_t at = -(uintptr_t)bytes % sizeof found; at + sizeof found <= size;
         at += sizeof found) {
        uint32_t word;
        memcpy(&word, bytes + at, sizeof word);
        found |= (word << 1 == 0xFF800000) | (word << 1 == 0xFFF00000);
    }
    return found;
}

bool sim_find_nan(const char *bytes, size_t start, size_t end, kb_finding *out)
{
    uint32_t word = 1, before = 0;
    for (size_t at = (start + 3) / 4 * 4; made && at + sizeof word <= end; at += sizeof word) {
        before = word;
        memcpy(&word, bytes + at, sizeof word);
        uint32_t narrow = (word & INT32_MAX) ^ FLOAT_TAG, wide = (word & INT32_MAX) ^ DOUBLE_TAG;
        bool is_wide = wide < origin_count && before == 0 && at % sizeof(double) != 0;
        if (!is_wide && (narrow % (1 << FLOAT_SHIFT) || narrow >> FLOAT_SHIFT >= origin_count))
            continue;
        const nan_origin *origin = &origins[is_wide ? wide : narrow >> FLOAT_SHIFT];
        kb_finding_set_cause(out, KB_CAUSE_NAN_IN_OUTPUT);
        kb_finding_add_line(out, origin->at.file, origin->at.line);
        out->facts.quoted = kb_quote("%s", origin->operation);
        out->facts.offset = (int64_t)(is_wide ? at - sizeof word : at);
        if (out->facts.object.element_size < sizeof word)
            out->facts.object.element_size = is_wide ? sizeof(double) : sizeof(float);
        return true;
    }
    return false;
}
