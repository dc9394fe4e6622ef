/* Chooses each instruction's quick form, and joins those that only lead up to the next. */
#include <stdlib.h>

#include "sim/exec/quick.h"

enum { LONGEST_SEARCH = 32, LONGEST_FORM = 12 };

typedef struct {
    sim_launch *launch;
    const sim_code *code;
    const sim_constant **constants; /* by row */
    bool *is_preset;                /* a constant or a parameter: the same in every lane */
    size_t route_count;
} decoder;

static uint32_t place_of(uint32_t row)
{
    return row * (uint32_t)(SIM_LANES * sizeof(uint32_t));
}

static bool is_listed(const sim_code *code, const sim_instruction *in, uint32_t row)
{
    for (size_t i = 0; i < in->count; i++)
        if (code->lists[in->list + i] == row)
            return true;
    return false;
}

static bool reads(const sim_code *code, const sim_instruction *in, uint32_t row)
{
    for (size_t e = in->list; e < (size_t)in->list + sim_edge_count(in); e++)
        for (size_t i = 0; i < code->edges[e].move_count; i++)
            if (code->lists[code->edges[e].first_move + 3 * i + 1] == row)
                return true;
    return in->a == row || in->b == row || in->c == row || sim_has(in, SIM_HAS_ARGUMENTS) ||
           (sim_has(in, SIM_HAS_SOURCES) && is_listed(code, in, row));
}

/* Whether nothing from `in` on reads what `maker` has made. */
static bool is_dead_from(const sim_code *code, const sim_instruction *in,
                         const sim_instruction *maker)
{
    for (unsigned i = 0; i < LONGEST_SEARCH && !(maker->flags & SIM_MERGE); i++, in++) {
        if (reads(code, in, maker->dst))
            return false;
        if (in->dst == maker->dst || sim_ends_run(in))
            return true;
    }
    return false;
}

/* Whether only the next instruction, which makes a value, reads this one's. */
static bool only_feeds_next(const sim_code *code, const sim_instruction *in)
{
    return sim_class_of(in + 1) == SIM_CLASS_ARITHMETIC && in[1].a == in->dst &&
           is_dead_from(code, in + 2, in);
}

static uint32_t add_route(decoder *d, sim_route route)
{
    *KB_PUSH(d->launch->routes, d->route_count) = route;
    return (uint32_t)d->route_count - 1;
}

static sim_form form_of_access(const decoder *d, const sim_instruction *in)
{
    const sim_survey *survey = &d->launch->survey;
    bool is_guess =
        survey->swapped && (survey->read_bits[in - d->code->instructions] & survey->swapped);
    if (in->op == SIM_LOAD)
        return is_guess || is_listed(d->code, in, 0) ? SIM_FORM_DECLINED : SIM_FORM_LOAD;
    if (in->op == SIM_STORE)
        return is_listed(d->code, in, SIM_SKIP) ? SIM_FORM_DECLINED : SIM_FORM_STORE;
    /* Only atomics that order nothing, and copies in one step, as CUDA's vectors are moved. */
    if (in->op == SIM_ATOMIC && !survey->has_fences && !survey->uses_atomics && in->bits == 32 &&
        in->mode != KB_ATOMIC_LOAD)
        return SIM_FORM_UPDATE;
    return in->op == SIM_COPY && d->constants[in->c] && d->constants[in->c]->value == in->align
               ? SIM_FORM_COPY
               : SIM_FORM_DECLINED;
}

/* An index is limited so that the sum of them all, and of an offset, fits in 32 bits. */
static const sim_instruction *follow_indices(const decoder *d, const sim_instruction *in,
                                             sim_route *route)
{
    const sim_instruction *first = in, *makers[SIM_MOST_INDICES];
    for (uint32_t pointer = route->pointer; in->a == pointer && in - first < LONGEST_FORM; in++) {
        unsigned n = route->index_count;
        if (in->op == SIM_INDEX && n < SIM_MOST_INDICES && in->imm > 0 && in->imm < INT32_MAX) {
            route->indices[n].row = in->b;
            route->indices[n].scale = (uint32_t)in->imm;
            route->indices[n].last = UINT32_MAX;
            route->indices[n].is_wide = in->mode == 64;
            makers[route->index_count++] = in;
            pointer = in->dst;
        } else if (in->op == SIM_SUBSCRIPT && n > 0 && in->b == route->indices[n - 1].row &&
                   (in->bits == 64) == route->indices[n - 1].is_wide) {
            route->indices[n - 1].last =
                (uint32_t)KB_MIN((uint64_t)in->imm - 1 + in->mode, route->indices[n - 1].last);
        } else if (sim_is(in, SIM_ACCESSES) && in->op != SIM_COPY && n > 0) {
            for (unsigned i = 0; i < n; i++) {
                bool is_replaced = i + 2 < n && makers[i + 2]->dst == makers[i]->dst;
                bool is_stored = in->op == SIM_STORE && is_listed(d->code, in, makers[i]->dst);
                if (is_stored || in->b == makers[i]->dst || (makers[i]->flags & SIM_MERGE) ||
                    !(is_replaced || is_dead_from(d->code, in + 1, makers[i])))
                    return NULL;
                for (unsigned k = i + 1; k < n; k++)
                    if (makers[k]->b == makers[i]->dst)
                        return NULL;
                route->indices[i].last =
                    KB_MIN(route->indices[i].last, UINT32_MAX / (n + 1) / route->indices[i].scale);
            }
            return in;
        } else {
            break;
        }
    }
    return NULL;
}

static bool decode_indexed_access(decoder *d, const sim_instruction *in, sim_decoded *out)
{
    sim_route route = {.object = d->launch->objects, .pointer = in->a};
    const sim_instruction *access = d->is_preset[in->a] ? follow_indices(d, in, &route) : NULL;
    if (!access || form_of_access(d, access) == SIM_FORM_DECLINED)
        return false;
    out->form = form_of_access(d, access);
    out->last = access;
    out->route = add_route(d, route);
    return true;
}

/* a > b is b < a, and a >= b is a < b with the edges swapped. */
static bool decode_test(const decoder *d, const sim_instruction *in, sim_decoded *out)
{
    sim_instruction branch = in[1];
    if (branch.op != SIM_BRANCH || branch.a != in->dst || in->bits != 32)
        return false;
    branch.a = 0;
    unsigned relation = in->mode & (SIM_LESS | SIM_EQUAL | SIM_GREATER);
    bool is_negated = relation & (relation - 1);
    relation ^= is_negated ? SIM_LESS | SIM_EQUAL | SIM_GREATER : 0;
    if (relation == 0 || !is_dead_from(d->code, &branch, in))
        return false;
    out->form = relation == SIM_EQUAL    ? SIM_FORM_IF_EQUAL
                : in->flags & SIM_SIGNED ? SIM_FORM_IF_LESS_INT
                                         : SIM_FORM_IF_LESS;
    out->a = place_of(relation == SIM_GREATER ? in->b : in->a);
    out->b = place_of(relation == SIM_GREATER ? in->a : in->b);
    out->detail = is_negated;
    out->last = in + 1;
    return true;
}

static bool is_resize(const sim_instruction *in, unsigned from, unsigned to)
{
    return in->op == SIM_RESIZE && in->mode == from && in->bits == to && !(in->flags & SIM_SIGNED);
}

/* OpenCL widens every id to a size_t, and most kernels narrow it again. */
static bool decode_id(const decoder *d, const sim_instruction *in, sim_decoded *out)
{
    const sim_constant *dimension = d->constants[in->a];
    if ((in->a && (!dimension || dimension->value >= 3)) || in->mode == KB_ID_LANE ||
        in->mode == KB_ID_ACTIVE_MASK)
        return false;
    out->form = SIM_FORM_ID;
    out->detail = in->a ? (uint8_t)dimension->value : 0;
    out->b = in->mode;
    if (is_resize(in + 1, 32, 64) && only_feeds_next(d->code, in))
        out->last = is_resize(in + 2, 64, 32) && only_feeds_next(d->code, in + 1) ? in + 2 : in + 1;
    return true;
}

static bool decode_division(const decoder *d, const sim_instruction *in, sim_decoded *out)
{
    uint32_t divisor = d->constants[in->b] ? (uint32_t)d->constants[in->b]->value : 0;
    if (in->bits != 32 || (int32_t)divisor <= 0 || (divisor & (divisor - 1)))
        return false;
    out->form = SIM_FORM_HALVE;
    out->detail = (uint8_t)__builtin_ctz(divisor);
    return true;
}

static sim_form plain_form(const decoder *d, const sim_instruction *in)
{
    unsigned flags = in->flags & (SIM_SIGNED | SIM_NO_WRAP);
#define MATCH(name, its_op, its_bits, its_mode, its_flags)                                         \
    if (in->op == (its_op) && in->bits == (its_bits) && in->mode == (its_mode) &&                  \
        flags == (its_flags))                                                                      \
        return SIM_FORM_##name;
    SIM_ARITHMETIC_FORMS(MATCH)
#undef MATCH
    switch (in->op) {
    case SIM_UNSET:
        return SIM_FORM_DECLINED;
    case SIM_SUBSCRIPT:
        return SIM_FORM_SUBSCRIPT;
    case SIM_REACH:
        return SIM_FORM_REACH;
    case SIM_JUMP:
        return SIM_FORM_JUMP;
    case SIM_BRANCH:
        return SIM_FORM_BRANCH;
    default:
        return sim_class_of(in) == SIM_CLASS_ARITHMETIC ? SIM_FORM_ARITHMETIC
                                                        : form_of_access(d, in);
    }
}

static sim_decoded decode(decoder *d, const sim_instruction *in)
{
    sim_decoded out = {in, .a = place_of(in->a), .b = place_of(in->b), .c = place_of(in->c)};
    bool is_special = in->op == SIM_INDEX  ? decode_indexed_access(d, in, &out)
                      : in->op == SIM_ICMP ? decode_test(d, in, &out)
                      : in->op == SIM_ID   ? decode_id(d, in, &out)
                                         : sim_is(in, SIM_DIVIDES) && decode_division(d, in, &out);
    if (!is_special)
        out.form = plain_form(d, in);
    if (!is_special && out.form >= SIM_FORM_LOAD && out.form <= SIM_FORM_COPY)
        out.route = add_route(d, (sim_route){d->launch->objects, in->a});
    if (out.form == SIM_FORM_COPY) /* its source's route is the next */
        add_route(d, (sim_route){d->launch->objects, in->b});
    out.length = (uint8_t)(out.last - in + 1);
    out.flags = out.last->flags;
    out.dst = place_of(out.last->dst);
    return out;
}

void sim_decode(sim_launch *launch)
{
    const sim_code *code = launch->code;
    decoder d = {launch, code, kb_alloc(code->register_count + 1, sizeof(sim_constant *)),
                 kb_alloc(code->register_count + 1, sizeof(bool))};
    for (size_t i = 0; i < code->constants_count; i++) {
        d.constants[code->constants[i].reg] = &code->constants[i];
        d.is_preset[code->constants[i].reg] = true;
    }
    for (size_t p = 0; p < code->params_count; p++)
        for (size_t i = 0; i < code->params[p].count; i++)
            d.is_preset[code->lists[code->params[p].first + i]] = true;

    launch->routes = NULL;
    launch->decoded = kb_alloc(code->instructions_count, sizeof *launch->decoded);
    for (size_t pc = 0; pc < code->instructions_count; pc++)
        launch->decoded[pc] = decode(&d, &code->instructions[pc]);
    free((void *)d.constants);
    free(d.is_preset);
}
