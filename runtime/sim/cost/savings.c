/* What NVIDIA's compiler saves beyond the passes that kb-lower runs: it unrolls counted loops,
 * folds constants into addresses, merges neighbouring accesses, fuses a product into a sum and
 * predicates short conditionals. Doing this here, as discounts, keeps it the same for every LLVM.
 */
#include <stdlib.h>

#include "base/base.h"
#include "sim/cost/price.h"

enum {
    MAX_PREDICATED_SLOTS = 12,
    SMALL_LOOP_SLOTS = 16, /* up to these sizes a loop is unrolled 16 and 4 times */
    MEDIUM_LOOP_SLOTS = 60,
    MERGE_REACH = 256,
    LOOK_BACK = 512, /* instructions searched for a related access */
};

typedef struct {
    const sim_code *code;
    const cost_flow *flow;
    cost_price *prices;
} pricing;

static uint32_t target_of(const pricing *p, uint32_t pc, unsigned edge)
{
    return p->code->edges[p->code->instructions[pc].list + edge].target;
}

static void discount(cost_price *price, float share)
{
    price->slots *= share;
    price->integer *= share;
    price->latency *= share;
}

/* Whether a compiler may move it about, or predicate it. */
static bool is_plain(const sim_instruction *in)
{
    return sim_class_of(in) == SIM_CLASS_ARITHMETIC || sim_is(in, SIM_MOVABLE);
}

/* How many times the loop at `head` would be unrolled. */
static unsigned unroll_factor(const pricing *p, uint32_t head)
{
    uint32_t last = p->flow[head].loop_end - 1;
    const sim_instruction *back = &p->code->instructions[last];
    cost_motion exit = p->flow[last].operand.motion;
    if (back->op != SIM_BRANCH || (back->flags & SIM_VOLATILE) || exit == COST_IRREGULAR)
        return 1;
    float slots = 0;
    bool is_straight = true;
    for (uint32_t pc = head; pc < last; pc++) {
        const sim_instruction *in = &p->code->instructions[pc];
        if (p->flow[pc].loop != head)
            return 1;
        for (unsigned e = 0; e < sim_edge_count(in); e++)
            if (target_of(p, pc, e) > last)
                return 1;
        is_straight &= is_plain(in);
        slots += p->prices[pc].slots;
    }
    return is_straight && slots <= SMALL_LOOP_SLOTS ? 16 : slots <= MEDIUM_LOOP_SLOTS ? 4 : 1;
}

static unsigned unrolling_at(const pricing *p, uint32_t pc)
{
    uint32_t head = p->flow[pc].loop;
    unsigned factor = head == COST_NOWHERE ? 1 : p->prices[p->flow[head].loop_end - 1].unrolled;
    return KB_MAX(factor, 1);
}

static void unroll_loops(pricing *p)
{
    for (uint32_t head = 0; head < p->code->instructions_count; head++) {
        if (!p->flow[head].loop_end)
            continue;
        unsigned factor = unroll_factor(p, head);
        cost_price *back = &p->prices[p->flow[head].loop_end - 1];
        back->unrolled = (uint8_t)factor;
        discount(back, 1.0F / (float)factor);
    }
}

static bool is_mergeable(const sim_instruction *in)
{
    return sim_is(in, SIM_MOVABLE) && in->count * in->bits < 128 && !(in->flags & SIM_VOLATILE);
}

/* Whether an access could not be moved across the instruction at `at`. */
static bool is_in_the_way(const pricing *p, uint32_t pc, uint32_t at)
{
    const sim_instruction *own = &p->code->instructions[pc], *other = &p->code->instructions[at];
    if (!sim_is(other, SIM_MOVABLE))
        return !is_plain(other);
    const cost_form *a = &p->flow[pc].operand, *b = &p->flow[at].operand;
    bool may_overlap =
        a->variable != b->variable && cost_local_array(p->code, a) == cost_local_array(p->code, b);
    return may_overlap && own->op == SIM_LOAD && other->op == SIM_STORE;
}

typedef struct {
    unsigned bytes, count; /* that the accesses cover, and how many they are */
    uint32_t first, last;
    bool is_aligned;
} piece;

/* The accesses near pc that fall into the same aligned `bytes` as its own. */
static piece find_piece(const pricing *p, uint32_t pc, unsigned bytes)
{
    const sim_instruction *in = &p->code->instructions[pc];
    const cost_form *own = &p->flow[pc].operand;
    piece found = {.first = pc, .last = pc};
    uint32_t at = pc;
    while (at > 0 && pc - at < MERGE_REACH && !is_in_the_way(p, pc, at - 1))
        at--;
    for (; at <= pc || (at - pc < MERGE_REACH && !is_in_the_way(p, pc, at)); at++) {
        const sim_instruction *other = &p->code->instructions[at];
        const cost_form *address = &p->flow[at].operand;
        if (other->op != in->op || address->variable != own->variable ||
            address->constant / bytes != own->constant / bytes || !is_mergeable(other))
            continue;
        found.bytes += other->count * other->bits / 8U;
        found.count++;
        found.first = KB_MIN(found.first, at);
        found.last = at;
        found.is_aligned |= other->align >= bytes && address->constant % bytes == 0;
    }
    return found;
}

/* Whether the access is a part of one of `bytes`, and the share of that which falls to it. */
static bool merge(const pricing *p, uint32_t pc, unsigned bytes, float *share)
{
    const sim_instruction *in = &p->code->instructions[pc];
    const cost_form *own = &p->flow[pc].operand;
    const sim_variable *array = cost_local_array(p->code, own);
    unsigned size = in->count * in->bits / 8U;
    bool moves = own->motion == COST_CONSTANT_STEP, is_unrolled = unrolling_at(p, pc) >= 4;
    bool is_aligned = array && array->align >= bytes && own->factors % bytes == 0 &&
                      (!moves || is_unrolled || own->step % bytes == 0);
    if (is_aligned && moves && is_unrolled && own->step == size && size >= 4 &&
        in->op == SIM_LOAD) {
        *share = (float)size / (float)bytes;
        return size < bytes;
    }

    piece found = find_piece(p, pc, bytes);
    bool is_enough = in->op == SIM_LOAD ? found.bytes > bytes / 2 : found.bytes == bytes;
    /* One of them stands for the whole, so that its lines are counted once. */
    *share = pc == (in->op == SIM_LOAD ? found.first : found.last);
    return found.count > 1 && is_enough && (is_aligned || found.is_aligned);
}

static void merge_accesses(pricing *p)
{
    for (uint32_t pc = 0; pc < p->code->instructions_count; pc++)
        for (unsigned bytes = 16; bytes >= 4 && is_mergeable(&p->code->instructions[pc]);
             bytes /= 2) {
            float share = 1;
            if (!merge(p, pc, bytes, &share))
                continue;
            p->prices[pc].merged_bytes = (uint8_t)bytes;
            discount(&p->prices[pc], share);
            break;
        }
}

/* Looks at the stores since the last barrier, and at those all round the load's loop. */
static bool passes_stores(const pricing *p, uint32_t pc)
{
    const cost_flow *own = &p->flow[pc];
    const sim_variable *array = cost_local_array(p->code, &own->operand);
    if (!array || (p->code->instructions[pc].flags & SIM_VOLATILE))
        return false;
    uint32_t end = unrolling_at(p, pc) > 1 ? p->flow[own->loop].loop_end : pc;
    for (uint32_t at = end; at-- > 0 && end - at < LOOK_BACK;) {
        const sim_instruction *in = &p->code->instructions[at];
        const cost_form *other = &p->flow[at].operand;
        if (in->op == SIM_BARRIER && at < pc)
            break;
        if ((in->op == SIM_STORE || in->op == SIM_ATOMIC) &&
            cost_local_array(p->code, other) == array &&
            (other->variable != own->operand.variable || other->motion > COST_CONSTANT_STEP))
            return false;
    }
    return true;
}

/* The share of an access's runs for which its address has to be computed. */
static float address_need(const pricing *p, uint32_t pc)
{
    const cost_flow *own = &p->flow[pc];
    for (uint32_t at = pc; at-- > 0 && pc - at < LOOK_BACK;) {
        const cost_form *other = &p->flow[at].operand;
        bool is_near = other->constant - own->operand.constant + (1 << 23) < 1 << 24;
        if (sim_is(&p->code->instructions[at], SIM_ACCESSES) &&
            other->variable == own->operand.variable && is_near)
            return 0;
    }
    return own->operand.motion <= COST_CONSTANT_STEP ? 1.0F / (float)unrolling_at(p, pc) : 1;
}

static bool fuses_into(const sim_instruction *first, const cost_flow *flow,
                       const sim_instruction *sum)
{
    bool is_product = first->op == SIM_MUL || (first->op == SIM_SHL && flow->constant_b);
    bool adds = sum->op == SIM_ADD || sum->op == SIM_SUB || (sum->op == SIM_OR && is_product);
    return adds && first->bits == sum->bits && (is_product || first->op == SIM_ADD);
}

/* Works backwards from the uses: arithmetic is paid for only as often as something needs it. */
static void discount_arithmetic(pricing *p)
{
    size_t count = p->code->instructions_count;
    struct {
        float need;
        bool stands_alone; /* some use cannot absorb it */
    } *uses = kb_alloc(count + 1, sizeof *uses);

    for (uint32_t pc = (uint32_t)count; pc-- > 0;) {
        const sim_instruction *in = &p->code->instructions[pc];
        const cost_flow *flow = &p->flow[pc];
        float once = 1.0F / (float)unrolling_at(p, pc), need = 1;
        bool may_absorb = true;
        if (sim_is(in, SIM_INDEXING) || (in->op == SIM_SELECT && flow->result.is_truth)) {
            need = flow->feeds_data ? 1 : KB_MAX(uses[pc].need, flow->feeds_counter ? once : 0);
            may_absorb = uses[pc].stands_alone || flow->feeds_data || flow->feeds_counter;
            discount(&p->prices[pc], may_absorb ? need : 0);
            if (in->op == SIM_INDEX && flow->result.motion == COST_STEADY_STEP)
                need = KB_MIN(need, once); /* the pointer itself takes the step */
        } else if (p->prices[pc].unrolled > 1) {
            need = once;
        }
        for (int i = 0; i < 3; i++) {
            uint32_t source = flow->sources[i];
            float wanted = i == 0 && sim_is(in, SIM_ACCESSES) ? address_need(p, pc) : need;
            if (source == COST_NOWHERE || wanted == 0)
                continue;
            uses[source].need = KB_MAX(uses[source].need, wanted);
            bool absorbed = may_absorb && p->flow[source].loop == flow->loop &&
                            fuses_into(&p->code->instructions[source], &p->flow[source], in);
            uses[source].stands_alone |= !absorbed;
            may_absorb &= !absorbed;
        }
    }
    free(uses);
}

/* Where the paths from the branch at `head` meet again, if all between is short and plain; else 0.
 */
static uint32_t predicable_until(const pricing *p, uint32_t head)
{
    uint32_t join = head + 1;
    float slots = 0;
    for (uint32_t pc = head; pc < join; pc++) {
        const sim_instruction *in = &p->code->instructions[pc];
        if (!sim_edge_count(in))
            slots += p->prices[pc].slots;
        if ((!is_plain(in) && !sim_edge_count(in)) || slots > MAX_PREDICATED_SLOTS)
            return 0;
        for (unsigned e = 0; e < sim_edge_count(in); e++) {
            if (target_of(p, pc, e) <= pc)
                return 0;
            join = KB_MAX(join, target_of(p, pc, e));
        }
    }
    /* Threads with nothing more to do just leave. */
    return p->code->instructions[join].op == SIM_RETURN ? 0 : join;
}

static void predicate(pricing *p)
{
    for (uint32_t pc = 0, head = 0, join = 0; pc < p->code->instructions_count; pc++) {
        const sim_instruction *in = &p->code->instructions[pc];
        if (pc >= join) {
            head = pc;
            join = in->op == SIM_BRANCH ? predicable_until(p, pc) : 0;
        }
        bool falls_through = in->op == SIM_JUMP && target_of(p, pc, 0) > pc &&
                             (target_of(p, pc, 0) == pc + 1 ||
                              p->code->instructions[target_of(p, pc, 0)].op == SIM_RETURN);
        if (falls_through || (pc < join && sim_edge_count(in)))
            p->prices[pc] = (cost_price){0};
        p->prices[pc].issued_with = head;
        p->prices[head].issues += p->prices[pc].slots;
    }
}

cost_price *cost_price_code(const sim_code *code, const cost_flow *flow, const kb_gpu *gpu)
{
    pricing p = {code, flow, kb_alloc(code->instructions_count + 1, sizeof(cost_price))};
    for (size_t pc = 0; pc < code->instructions_count; pc++)
        p.prices[pc] = cost_list_price(&code->instructions[pc], &flow[pc], gpu);
    unroll_loops(&p);
    merge_accesses(&p);
    for (uint32_t pc = 0; pc < code->instructions_count; pc++) {
        const cost_form *address = &flow[pc].operand;
        p.prices[pc].passes_stores = code->instructions[pc].op == SIM_LOAD && passes_stores(&p, pc);
        if (code->instructions[pc].op == SIM_ATOMIC && unrolling_at(&p, pc) > 1 &&
            address->motion == COST_CONSTANT_STEP && address->step == sizeof(uint32_t))
            p.prices[pc].walks_in = flow[flow[pc].loop].loop_end - 1;
    }
    discount_arithmetic(&p);
    predicate(&p);
    return p.prices;
}
