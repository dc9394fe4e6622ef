/* The checked interpreter's inner loop. It stays in one function from one run of code to the next,
 * for as long as the lanes agree. */
#include "sim/exec/arithmetic.h"
#include "sim/exec/quick_words.h"

/* A path that is running, with what does not change meanwhile. */
typedef struct {
    sim_warp *warp;
    char *rows;
    uint32_t mask;
    unsigned merging; /* SIM_MERGE if some lanes are elsewhere */
    bool tags_nans;
    sim_lanes *aside; /* for a result that must then be merged */
} runner;

SIM_INLINE sim_lanes *row_at(const runner *r, uint32_t place)
{
    return (sim_lanes *)(r->rows + place);
}

SIM_INLINE sim_lanes *result_of(const runner *r, const sim_decoded *step)
{
    return step->flags & r->merging ? r->aside : row_at(r, step->dst);
}

SIM_INLINE bool end_result(const runner *r, const sim_decoded *step)
{
    if (__builtin_expect(step->flags & r->merging, 0))
        sim_merge(row_at(r, step->dst), r->aside, step->flags & SIM_WIDE, r->mask);
    return true;
}

SIM_INLINE bool is_suspect(sim_unit unit, const runner *r, const sim_instruction *in,
                           const sim_lanes *x, const sim_lanes *y, const sim_lanes *out)
{
    const sim_op op = in->op;
    const bool is_wide = in->bits == 64;
    uint32_t lanes = 0;
    if ((in->flags & SIM_NO_WRAP) && r->mask == UINT32_MAX)
        SIM_FIND_SIGNS(lanes, unit, SIM_HALF,
                       sim_overflow_sign(op, is_wide, x, y, out, l) |
                           sim_overflow_sign(op, is_wide, x, y, out, l + SIM_HALF));
    else if (in->flags & SIM_NO_WRAP)
        SIM_FIND_SIGNS(lanes, unit, SIM_LANES, sim_overflow_sign(op, is_wide, x, y, out, l));
    else if (sim_may_make_nan(op) && r->tags_nans && is_wide)
        SIM_FIND_LANES(lanes, unit, SIM_LANES, out->u64[l] << 1 == 0xFFF0000000000000);
    else if (sim_may_make_nan(op) && r->tags_nans)
        SIM_FIND_LANES(lanes, unit, SIM_LANES, out->u32[l] << 1 == 0xFF800000);
    return lanes & r->mask;
}

/* An instruction that is a constant compiles to its case alone. */
SIM_INLINE bool calculate(sim_unit unit, const runner *r, const sim_decoded *step,
                          const sim_instruction *in)
{
    const sim_lanes *x = row_at(r, step->a), *y = row_at(r, step->b);
    sim_lanes *out = result_of(r, step);
    sim_compute(r->warp, in, r->mask, x, y, row_at(r, step->c), out);
    return !is_suspect(unit, r, in, x, y, out) && end_result(r, step);
}

SIM_INLINE void halve(const sim_decoded *step, const sim_lanes *x, sim_lanes *restrict out)
{
    const sim_op op = step->last->op;
    const unsigned shift = step->detail;
    const uint32_t low_bits = (1U << shift) - 1;
    if (op == SIM_UDIV)
        LANES(u32, x->u32[l] >> shift);
    else if (op == SIM_UREM)
        LANES(u32, x->u32[l] & low_bits);
    else if (op == SIM_SDIV)
        LANES(i32, (x->i32[l] + (x->i32[l] >> 31 & (int32_t)low_bits)) >> shift);
    else
        LANES(u32,
              x->u32[l] - ((x->u32[l] + ((uint32_t)(x->i32[l] >> 31) & low_bits)) & ~low_bits));
}

SIM_INLINE void identify(const runner *r, const sim_decoded *step, sim_lanes *restrict out)
{
    const sim_warp *warp = r->warp;
    const uint32_t *ids = warp->thread_id[step->detail];
    uint32_t of_thread = 0 - (uint32_t)(step->b == KB_ID_THREAD || step->b == KB_ID_OFFSET_THREAD);
    uint32_t rest = step->b == KB_ID_THREAD ? 0
                    : step->b == KB_ID_GROUP
                        ? warp->group->id[step->detail]
                        : sim_id_of(warp, step->b, step->detail, 0) - (ids[0] & of_thread);
    if (step->flags & SIM_WIDE)
        LANES(u64, (ids[l] & of_thread) + rest);
    else
        LANES(u32, (ids[l] & of_thread) + rest);
}

SIM_INLINE bool is_in_its_array(sim_unit unit, const runner *r, const sim_decoded *step)
{
    const sim_lanes *indices = row_at(r, step->b);
    uint64_t last = (uint64_t)step->last->imm - 1 + step->last->mode;
    uint32_t beyond;
    if (step->last->bits == 32)
        SIM_FIND_LANES(beyond, unit, SIM_LANES, indices->u32[l] > (uint32_t)last);
    else
        SIM_FIND_LANES(beyond, unit, SIM_LANES, indices->u64[l] > last);
    return (beyond & r->mask) == 0;
}

/* Gives the results their garbage, if any. False if it is for the general code to judge. */
SIM_INLINE bool follow_garbage(const runner *r, const sim_decoded *step)
{
    uint32_t *garbage = r->warp->garbage;
    for (const sim_instruction *in = step->last - step->length + 1; in <= step->last; in++) {
        if (!((garbage[in->a] | garbage[in->b] | garbage[in->c]) & r->mask))
            garbage[in->dst] &= ~r->mask;
        else if (step->length == 1 && sim_class_of(in) == SIM_CLASS_ARITHMETIC &&
                 in->op != SIM_READ)
            sim_spread_garbage(r->warp, in, r->mask);
        else
            return false;
    }
    return true;
}

SIM_INLINE void take_moves(sim_unit unit, const runner *r, const sim_edge *edge)
{
    sim_warp *warp = r->warp;
    const uint32_t *move = warp->launch->code->lists + edge->first_move;
    if (r->merging || warp->has_garbage) {
        sim_take_moves(warp, edge, r->mask);
        return;
    }
    for (uint32_t i = edge->move_count; i > 0; i--, move += 3) {
        uint32_t *to = (uint32_t *)sim_register(warp, move[0]);
        const uint32_t *from = (const uint32_t *)sim_register(warp, move[1]);
        for (unsigned done = 0; done < SIM_LANES * (move[2] ? 2U : 1U); done += SIM_LANES) {
            sim_copy_half(unit, to + done, from + done);
            sim_copy_half(unit, to + done + SIM_HALF, from + done + SIM_HALF);
        }
    }
}

/* Whether no other path comes first, and nobody wants to look at this jump. */
SIM_INLINE bool may_go_on(const sim_warp *warp, uint32_t pc, uint32_t target, uint32_t others_pc,
                          uint64_t instructions)
{
    const sim_launch *launch = warp->launch;
    if (target >= others_pc || instructions > launch->instruction_limit)
        return false;
    return target > pc ||
           (instructions < launch->watch.next_snapshot &&
            launch->instructions < launch->next_progress && warp->polls < SIM_POLLS_BEFORE_SLEEP &&
            (warp != launch->watch.warp || target != launch->watch.path.pc));
}

SIM_INLINE uint32_t lowest_other_pc(const sim_warp *warp)
{
    uint32_t pc = warp->launch->stop == SIM_RUNNING ? UINT32_MAX : 0;
    for (unsigned i = 0; i < warp->path_count; i++)
        if (warp->paths[i].state == SIM_READY)
            pc = KB_MIN(pc, warp->paths[i].pc);
    return pc;
}

/* Leaves a branch to the general code, with its condition. */
SIM_INLINE const sim_instruction *hand_over(const runner *r, const sim_decoded *step,
                                            uint32_t taken)
{
    sim_lanes *out = sim_register(r->warp, step->last->a);
    if (step->length > 1)
        LANES(u32, (taken & sim_lane_bit[l]) != 0);
    return step->last;
}

SIM_INLINE const sim_instruction *run(sim_unit unit, sim_warp *warp, sim_path *path,
                                      const sim_instruction *first)
{
    sim_launch *launch = warp->launch;
    const sim_decoded *steps = launch->decoded,
                      *step = steps + (first - launch->code->instructions);
    _Alignas(64) sim_lanes aside;
    const runner r = {warp,
                      (char *)warp->rows,
                      path->mask,
                      path->mask == warp->live ? 0 : SIM_MERGE,
                      launch->options->goes_on,
                      &aside};
    const uint32_t others_pc = lowest_other_pc(warp);
    sim_route *routes = launch->routes;
    const bool is_whole = r.mask == UINT32_MAX;

    for (;;) {
        uint32_t taken = UINT32_MAX;
        bool is_done = false;
        if (warp->has_garbage && !follow_garbage(&r, step))
            return step->last - step->length + 1;
        switch ((sim_form)step->form) {
#define CALCULATE(name, its_op, its_bits, its_mode, its_flags)                                     \
    case SIM_FORM_##name: {                                                                        \
        static const sim_instruction form = {its_op, its_flags, its_bits, its_mode};               \
        is_done = calculate(unit, &r, step, &form);                                                \
        break;                                                                                     \
    }
            SIM_ARITHMETIC_FORMS(CALCULATE)
#undef CALCULATE
        case SIM_FORM_ARITHMETIC:
            is_done = calculate(unit, &r, step, step->last);
            break;
        case SIM_FORM_HALVE:
            halve(step, row_at(&r, step->a), result_of(&r, step));
            is_done = end_result(&r, step);
            break;
        case SIM_FORM_ID:
            identify(&r, step, result_of(&r, step));
            is_done = end_result(&r, step);
            break;
        case SIM_FORM_SUBSCRIPT:
            is_done = is_in_its_array(unit, &r, step);
            break;
        case SIM_FORM_REACH:
            is_done = launch->rules.last_scope == 0;
            break;
        case SIM_FORM_LOAD:
            is_done = (is_whole && routes[step->route].end &&
                       sim_load_words(unit, warp, step, &routes[step->route])) ||
                      sim_load_quickly(warp, step, r.mask);
            break;
        case SIM_FORM_STORE:
            is_done = (is_whole && routes[step->route].end &&
                       sim_store_words(unit, warp, step, &routes[step->route])) ||
                      sim_store_quickly(warp, step, r.mask);
            break;
        case SIM_FORM_UPDATE:
            is_done = sim_update_quickly(warp, step, r.mask);
            break;
        case SIM_FORM_COPY:
            is_done = sim_copy_quickly(warp, step, r.mask);
            break;
        case SIM_FORM_DECLINED:
            break;
#define TEST(name, field, relation)                                                                \
    case SIM_FORM_##name:                                                                          \
        SIM_FIND_LANES(taken, unit, SIM_LANES,                                                     \
                       row_at(&r, step->a)->field[l] relation row_at(&r, step->b)->field[l]);      \
        taken ^= 0 - (uint32_t)step->detail;                                                       \
        goto jump;
            SIM_BRANCH_FORMS(TEST)
#undef TEST
        case SIM_FORM_BRANCH:
            SIM_FIND_LANES(taken, unit, SIM_LANES, row_at(&r, step->a)->u32[l] != 0);
            goto jump;
        case SIM_FORM_JUMP:
            goto jump;
        default:
            __builtin_unreachable();
        }
        if (!is_done)
            return step->last - step->length + 1;
        step += step->length;
        continue;

    jump:;
        const sim_edge *edge = &launch->code->edges[step->last->list];
        uint32_t pc = (uint32_t)(step - steps) + step->length - 1;
        uint64_t instructions = launch->instructions + pc - path->pc + 1;
        if ((taken & r.mask) != r.mask) {
            if (taken & r.mask)
                return hand_over(&r, step, taken);
            edge++;
        }
        if (!may_go_on(warp, pc, edge->target, others_pc, instructions))
            return hand_over(&r, step, taken);
        if (edge->move_count > 0)
            take_moves(unit, &r, edge);
        warp->age += instructions - launch->instructions;
        launch->instructions = instructions;
        path->pc = edge->target;
        step = steps + edge->target;
    }
}

typedef const sim_instruction *instruction_pointer;
SIM_FOR_EACH_UNIT(warp->launch, instruction_pointer, sim_run_quickly,
                  (sim_warp * warp, sim_path *path, const sim_instruction *in), run,
                  (warp, path, in))
