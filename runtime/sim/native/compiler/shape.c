#include "sim/native/compiler/shape.h"

#include <string.h>

#include "sim/ir/math_functions.h"

static uint64_t ones(unsigned bits)
{
    return bits >= 64 ? UINT64_MAX : ((uint64_t)1 << bits) - 1;
}

static int64_t as_signed(uint64_t value, unsigned bits)
{
    return bits == 32 ? (int32_t)value : (int64_t)value;
}

static unsigned trailing_zeros(uint64_t value)
{
    return value ? (unsigned)__builtin_ctzll(value) : 64;
}

void shape_vector(shape *out, unsigned bits)
{
    *out = (shape){.bits = bits, .span = ones(bits)};
    for (unsigned l = 0; l < SIM_LANES; l++)
        out->leader_of[l] = (uint8_t)l;
}

void shape_uniform(shape *out, unsigned bits)
{
    *out = (shape){.bits = bits, .classes = 1, .span = ones(bits)};
}

void shape_constant(shape *out, unsigned bits, uint64_t value)
{
    *out = (shape){.bits = bits, .classes = 1, .low = value & ones(bits), .known = bits};
    for (unsigned l = 0; l < SIM_LANES; l++)
        out->low_bits[l] = out->low;
}

bool shape_is_uniform(const shape *s)
{
    int64_t offsets = s->wrap_scale;
    for (unsigned l = 0; l < SIM_LANES; l++)
        offsets |= s->offset[l];
    return s->classes == 1 && offsets == 0;
}

bool shape_is_constant(const shape *s)
{
    return s->span == 0 && s->classes == 1;
}

/* The largest value, taken as unsigned. */
static uint64_t highest(const shape *s)
{
    return s->span <= ones(s->bits) - s->low ? s->low + s->span : ones(s->bits);
}

static uint64_t lowest(const shape *s)
{
    return s->span <= ones(s->bits) - s->low ? s->low : 0;
}

static void set_range(shape *s, uint64_t low, uint64_t span, bool has_overflowed)
{
    bool is_all = has_overflowed || span >= ones(s->bits);
    s->low = is_all ? 0 : low & ones(s->bits);
    s->span = is_all ? ones(s->bits) : span;
}

/* Splits the classes, so that the lanes of each have the same key. */
static void split(shape *s, const int64_t key[SIM_LANES])
{
    uint8_t before[SIM_LANES];
    memcpy(before, s->leader_of, sizeof before);
    for (unsigned l = 0; l < SIM_LANES; l++) {
        unsigned first = before[l];
        while (before[first] != before[l] || key[first] != key[l])
            first++;
        s->leader_of[l] = (uint8_t)first;
    }
}

static void split_like(shape *s, const shape *other)
{
    int64_t key[SIM_LANES];
    for (unsigned l = 0; l < SIM_LANES; l++)
        key[l] = other->leader_of[l];
    split(s, key);
}

/* Leaves together only lanes in which `other` is the same. */
static void split_by_value(shape *s, const shape *other)
{
    split_like(s, other);
    split(s, other->offset);
    split(s, other->wrap_offset);
}

static void tighten_facts(shape *s)
{
    for (unsigned l = 0; l < SIM_LANES; l++)
        s->low_bits[l] = s->span == 0 ? s->low : s->low_bits[l] & ones(KB_MIN(s->known, s->bits));
    if (s->span == 0 || s->known > s->bits || highest(s) <= ones(s->known))
        s->known = s->bits;
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (unsigned l = 0; l < SIM_LANES; l++) {
        least = KB_MIN(least, as_signed(s->low_bits[l], s->bits));
        most = KB_MAX(most, as_signed(s->low_bits[l], s->bits));
    }
    if (s->known == s->bits)
        set_range(s, (uint64_t)least, (uint64_t)most - (uint64_t)least, false);
}

/* Brings a shape to its one normal form, with offsets counted from the leaders. */
static void settle(shape *s)
{
    int64_t wraps = 0;
    s->classes = 0;
    for (unsigned l = SIM_LANES; l-- > 0;) {
        unsigned leader = s->leader_of[l];
        s->offset[l] = as_signed((uint64_t)s->offset[l] - (uint64_t)s->offset[leader], s->bits);
        s->wrap_offset[l] = s->wrap_scale ? s->wrap_offset[l] - s->wrap_offset[leader] : 0;
        wraps |= s->wrap_offset[l];
        s->classes += leader == l;
    }
    if (!wraps)
        s->wrap_scale = s->wrap_is_signed = 0;
    if (s->classes > SHAPE_MAX_CLASSES)
        shape_vector(s, s->bits);
    else
        tighten_facts(s);
}

static void copy_wrap(shape *to, const shape *from)
{
    to->wrap_is_signed = from->wrap_is_signed;
    to->wrap_scale = from->wrap_scale;
    memcpy(to->wrap_offset, from->wrap_offset, sizeof to->wrap_offset);
}

void shape_join(shape *into, const shape *other)
{
    if (into->bits == 0) {
        *into = *other;
        return;
    }
    bool wrap_alike = into->wrap_scale == other->wrap_scale &&
                      into->wrap_is_signed == other->wrap_is_signed &&
                      memcmp(into->wrap_offset, other->wrap_offset, sizeof into->wrap_offset) == 0;
    if (into->bits != other->bits) {
        shape_vector(into, into->bits);
        return;
    }
    int64_t difference[SIM_LANES];
    for (unsigned l = 0; l < SIM_LANES; l++) {
        difference[l] =
            as_signed((uint64_t)into->offset[l] - (uint64_t)other->offset[l], into->bits);
        into->known = KB_MIN(into->known, trailing_zeros(into->low_bits[l] ^ other->low_bits[l]));
    }
    into->known = KB_MIN(into->known, other->known);
    split_like(into, other);
    split(into, difference);
    if (!into->wrap_scale) {
        copy_wrap(into, other);
    } else if (other->wrap_scale && !wrap_alike) {
        split(into, into->wrap_offset);
        split(into, other->wrap_offset);
    }
    /* A range that grows may be a loop counter's, which would go on growing. */
    uint64_t start = (other->low - into->low) & ones(into->bits);
    set_range(into, into->low, into->span, start > into->span || other->span > into->span - start);
    settle(into);
}

static void add(const shape *a, const shape *b, shape *out)
{
    *out = *a;
    split_like(out, b);
    if (a->wrap_scale && b->wrap_scale)
        split(out, b->wrap_offset);
    else if (b->wrap_scale)
        copy_wrap(out, b);
    out->known = KB_MIN(a->known, b->known);
    for (unsigned l = 0; l < SIM_LANES; l++) {
        out->offset[l] = (int64_t)((uint64_t)a->offset[l] + (uint64_t)b->offset[l]);
        out->low_bits[l] = a->low_bits[l] + b->low_bits[l];
    }
    set_range(out, a->low + b->low, a->span + b->span, a->span + b->span < a->span);
    settle(out);
}

static void scale(const shape *a, uint64_t factor, shape *out)
{
    bool is_negative = as_signed(factor, a->bits) < 0;
    uint64_t size = (is_negative ? 0 - factor : factor) & ones(a->bits), span = 0;
    bool has_overflowed = __builtin_mul_overflow(a->span, size, &span);
    *out = *a;
    out->known = a->known + trailing_zeros(factor);
    out->wrap_scale = (int64_t)((uint64_t)a->wrap_scale * factor);
    for (unsigned l = 0; l < SIM_LANES; l++) {
        out->offset[l] = (int64_t)((uint64_t)a->offset[l] * factor);
        out->low_bits[l] = a->low_bits[l] * factor;
    }
    set_range(out, (is_negative ? a->low + a->span : a->low) * factor, span, has_overflowed);
    settle(out);
}

/* Lanes with the same operands get the same result; nothing else is known. */
static void any_function(const shape *const operands[3], unsigned bits, shape *out)
{
    shape_uniform(out, bits);
    for (int i = 0; i < 3; i++)
        if (!shape_is_uniform(operands[i]))
            split_by_value(out, operands[i]);
    settle(out);
}

/* Whether the lanes of a class differ only in their known bits, so that none carries. */
static bool differs_only_in_known_bits(const shape *s)
{
    for (unsigned l = 0; l < SIM_LANES; l++)
        if (s->offset[l] != as_signed(s->low_bits[l] - s->low_bits[s->leader_of[l]], s->bits))
            return false;
    return !s->wrap_scale;
}

static void extend(const shape *a, bool is_signed, shape *out)
{
    uint64_t bias = is_signed ? (uint64_t)1 << 31 : 0, start = (a->low + bias) & UINT32_MAX;
    bool may_wrap = a->span > UINT32_MAX - KB_MAX(start, SHAPE_FAR_FROM_WRAPPING), is_near = true;
    for (unsigned l = 0; l < SIM_LANES; l++)
        is_near &= llabs(a->offset[l]) < SHAPE_FAR_FROM_WRAPPING / 4;
    *out = *a;
    out->bits = 64;
    out->low = (may_wrap ? 0 : start) - bias;
    out->span = may_wrap ? UINT32_MAX : a->span;
    if (!is_near || (may_wrap && (a->known == 32 || !differs_only_in_known_bits(a)))) {
        shape apart = *out;
        split_by_value(&apart, a);
        settle(&apart);
        if (apart.classes || !is_near) {
            *out = apart;
            return;
        }
        out->wrap_scale = 1;
        out->wrap_is_signed = is_signed;
        memcpy(out->wrap_offset, a->offset, sizeof a->offset);
    }
    settle(out);
}

static void truncate(const shape *a, shape *out)
{
    *out = *a;
    out->bits = 32;
    out->wrap_scale = 0;
    set_range(out, a->low, a->span, false);
    settle(out);
}

static uint64_t possible_bits(const shape *s)
{
    uint64_t most = highest(s), bits = 0;
    for (unsigned l = 0; l < SIM_LANES; l++)
        bits |= s->low_bits[l];
    return bits | (most ? ones(64 - (unsigned)__builtin_clzll(most)) & ~ones(s->known) : 0);
}

/* `op` is SIM_AND, SIM_OR, SIM_XOR or SIM_LSHR. */
static void with_constant(sim_op op, const shape *a, uint64_t b, shape *out)
{
    bool keeps_classes = differs_only_in_known_bits(a);
    *out = *a;
    if (!keeps_classes)
        split_by_value(out, a);
    for (unsigned l = 0; l < SIM_LANES; l++) {
        uint64_t x = a->low_bits[l];
        out->low_bits[l] = op == SIM_AND   ? x & b
                           : op == SIM_OR  ? x | b
                           : op == SIM_XOR ? x ^ b
                                           : x >> b;
        out->offset[l] = keeps_classes ? (int64_t)out->low_bits[l] : 0;
    }
    if (op == SIM_LSHR) {
        out->known = a->known - KB_MIN(a->known, (unsigned)b);
        set_range(out, lowest(a) >> b, (highest(a) >> b) - (lowest(a) >> b), false);
    } else {
        uint64_t most =
            op == SIM_AND ? KB_MIN(highest(a), possible_bits(a) & b) : possible_bits(a) | b;
        if (op == SIM_AND && a->known < a->bits)
            out->known += trailing_zeros(b >> a->known);
        set_range(out, 0, most, false);
    }
    settle(out);
}

static bool by_constant(sim_op op, const shape *a, uint64_t b, shape *out)
{
    bool is_positive = highest(a) <= ones(a->bits - 1) && b <= ones(a->bits - 1);
    bool is_power_of_2 = b != 0 && (b & (b - 1)) == 0;
    if (op == SIM_MUL)
        scale(a, b, out);
    else if (op == SIM_SHL && b < a->bits)
        scale(a, (uint64_t)1 << b, out);
    else if (op == SIM_AND || op == SIM_OR || op == SIM_XOR)
        with_constant(op, a, b, out);
    else if ((op == SIM_LSHR || (op == SIM_ASHR && is_positive)) && b < a->bits)
        with_constant(SIM_LSHR, a, b, out);
    else if ((op == SIM_UDIV || (op == SIM_SDIV && is_positive)) && is_power_of_2)
        with_constant(SIM_LSHR, a, trailing_zeros(b), out);
    else if ((op == SIM_UREM || (op == SIM_SREM && is_positive)) && is_power_of_2)
        with_constant(SIM_AND, a, b - 1, out);
    else
        return false;
    return true;
}

static unsigned low_zeros(const shape *s)
{
    return KB_MIN(trailing_zeros(possible_bits(s)), s->bits);
}

/* False if it is no more than any_function() says. */
static bool binary(sim_op op, const shape *a, const shape *b, shape *out)
{
    bool commutes = op == SIM_MUL || op == SIM_AND || op == SIM_OR || op == SIM_XOR;
    bool is_not = op == SIM_XOR && shape_is_constant(b) && b->low == ones(b->bits);
    shape negated;
    if (op == SIM_ADD || (op == SIM_OR && !(possible_bits(a) & possible_bits(b)))) {
        add(a, b, out);
    } else if (op == SIM_SUB || is_not) {
        scale(is_not ? a : b, UINT64_MAX, &negated);
        add(is_not ? b : a, &negated, out);
    } else if (shape_is_constant(b)) {
        return by_constant(op, a, b->low, out);
    } else if (commutes && shape_is_constant(a)) {
        return by_constant(op, b, a->low, out);
    } else if (op == SIM_MUL) {
        any_function((const shape *[]){a, b, b}, a->bits, out);
        out->known = low_zeros(a) + low_zeros(b);
        settle(out);
    } else {
        return false;
    }
    return true;
}

/* The same ids as exec/group.c gives, in idle lanes too. */
static void thread_id(const native_request *request, unsigned dimension, shape *out)
{
    const uint32_t *threads = request->threads;
    uint32_t total = threads[0] * threads[1] * threads[2], most = 0;
    *out = (shape){0};
    for (uint32_t first = 0; first < total; first += SIM_LANES) {
        shape warp = {.bits = 32, .known = 32, .span = UINT32_MAX};
        for (unsigned l = 0; l < SIM_LANES; l++) {
            uint32_t t = first + l;
            uint32_t ids[] = {t % threads[0], t / threads[0] % threads[1],
                              t / threads[0] / threads[1]};
            warp.low_bits[l] = ids[dimension];
            warp.offset[l] = ids[dimension];
            most = KB_MAX(most, ids[dimension]);
        }
        settle(&warp);
        shape_join(out, &warp);
    }
    set_range(out, 0, most, false);
    settle(out);
}

static void identity(const native_request *request, unsigned what, unsigned dimension, shape *out)
{
    shape thread, offset;
    shape_uniform(out, 32);
    shape_constant(&offset, 32, request->global_offset[dimension]);
    if (what == KB_ID_THREAD) {
        thread_id(request, dimension, out);
    } else if (what == KB_ID_OFFSET_THREAD) {
        thread_id(request, dimension, &thread);
        add(&thread, &offset, out);
    } else if (what == KB_ID_OFFSET) {
        *out = offset;
    } else if (what == KB_ID_THREADS) {
        shape_constant(out, 32, request->threads[dimension]);
    } else if (what == KB_ID_GROUP || what == KB_ID_GROUPS) {
        out->low = what == KB_ID_GROUPS;
        out->span = request->most_groups[dimension] - 1;
    } else if (what == KB_ID_LANE) {
        thread_id(&(native_request){.threads = {SIM_LANES, 1, 1}}, 0, out);
    }
    settle(out);
}

static bool is_inline_function(const native_request *request, const sim_instruction *in)
{
    int64_t function = in->imm;
    if (in->b != 0) /* for the others, it says how many bits to keep */
        return function == KB_MATH_COPYSIGN;
    bool rounds = function == KB_MATH_FLOOR || function == KB_MATH_CEIL ||
                  function == KB_MATH_TRUNC || function == KB_MATH_RINT;
    return function == KB_MATH_SQRT || function == KB_MATH_FAST_SQRT || function == KB_MATH_RSQRT ||
           function == KB_MATH_FAST_RECIPROCAL || function == KB_MATH_COPYSIGN ||
           (rounds && request->target != NATIVE_SSE2);
}

bool shape_is_inline(const native_request *request, const sim_instruction *in, const shape *a)
{
    /* clang-format off */
    switch (in->op) {
    case SIM_MOVE: case SIM_READ: case SIM_ADD: case SIM_SUB: case SIM_MUL: case SIM_AND:
    case SIM_OR: case SIM_XOR: case SIM_SHL: case SIM_LSHR: case SIM_ASHR: case SIM_UDIV:
    case SIM_SDIV: case SIM_UREM: case SIM_SREM: case SIM_ICMP: case SIM_SELECT: case SIM_POPCOUNT:
    case SIM_CLZ: case SIM_REVERSE: case SIM_FADD: case SIM_FSUB: case SIM_FMUL: case SIM_FDIV:
    case SIM_FNEG: case SIM_FABS: case SIM_FMIN: case SIM_FMAX: case SIM_FCMP: case SIM_RESIZE:
    case SIM_TO_FLOAT: case SIM_TO_INT: case SIM_FRESIZE: case SIM_INDEX:
        /* clang-format on */
        return true;
    case SIM_FMA:
        return request->target != NATIVE_SSE2;
    case SIM_MATH:
        return is_inline_function(request, in);
    case SIM_ID:
        return shape_is_constant(a) && a->low < 3 && in->mode <= KB_ID_OFFSET_THREAD;
    default:
        return false;
    }
}

const shape *shape_of_width(const shape *s, unsigned bits, shape *spare)
{
    if (s->bits == bits)
        return s;
    if (shape_is_constant(s))
        shape_constant(spare, bits, s->low);
    else
        shape_vector(spare, bits);
    return spare;
}

static bool arithmetic(const sim_instruction *in, const shape *const operands[3], shape *out)
{
    shape spare[3], wide, scaled;
    unsigned bits = in->flags & SIM_WIDE ? 64 : 32;
    const shape *a = shape_of_width(operands[0], bits, &spare[0]);
    const shape *b = shape_of_width(operands[1], bits, &spare[1]);

    if (in->op == SIM_MOVE || in->op == SIM_READ) {
        *out = *a;
    } else if (in->op == SIM_RESIZE && in->mode == 32 && in->bits == 64) {
        extend(shape_of_width(operands[0], 32, &spare[2]), in->flags & SIM_SIGNED, out);
    } else if (in->op == SIM_RESIZE && in->mode == 64 && in->bits == 32) {
        truncate(shape_of_width(operands[0], 64, &spare[2]), out);
    } else if (in->op == SIM_INDEX && bits == 64) {
        if (in->mode == 32)
            extend(shape_of_width(operands[1], 32, &spare[2]), true, &wide);
        scale(in->mode == 32 ? &wide : b, (uint64_t)in->imm, &scaled);
        add(a, &scaled, out);
    } else if (in->op == SIM_SELECT) {
        const shape *c = shape_of_width(operands[2], bits, &spare[2]);
        if (b->wrap_scale || c->wrap_scale)
            return false;
        *out = *b;
        shape_join(out, c);
        split_by_value(out, operands[0]);
        settle(out);
    } else {
        return in->bits == bits && binary(in->op, a, b, out);
    }
    return true;
}

void shape_of_result(const native_request *request, const sim_instruction *in,
                     const shape *const operands[3], shape *out)
{
    bool is_wide = sim_has(in, SIM_HAS_RESULTS) ? in->bits == 64 : in->flags & SIM_WIDE;
    unsigned bits = is_wide ? 64 : 32;
    bool has_vector = !operands[0]->classes || !operands[1]->classes || !operands[2]->classes;

    if (in->op == SIM_BARRIER || (in->op == SIM_LOAD && shape_is_uniform(operands[0])))
        shape_uniform(out, bits);
    else if (has_vector || !shape_is_inline(request, in, operands[0]))
        shape_vector(out, bits);
    else if (in->op == SIM_ID)
        identity(request, in->mode, (unsigned)operands[0]->low, out);
    else if (!arithmetic(in, operands, out))
        any_function(operands, bits, out);
}
