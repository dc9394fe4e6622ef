/* A register that outlives its run of code has one definition, or else is set only by the moves on
 * edges; any other is set before it is read. So data flow needs no graph, only passes in order. */
#include "sim/exec/survey.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_ADDRESS = 64 }; /* in instructions */

static sim_inputs inputs_of(const sim_code *code, const sim_instruction *in, const uint64_t *rows)
{
    sim_inputs inputs = {rows[in->a], rows[in->b], rows[in->c]};
    for (size_t i = 0; i < in->count; i++) {
        if (sim_has(in, SIM_HAS_SOURCES) && code->lists[in->list + i] != SIM_SKIP)
            inputs.b |= rows[code->lists[in->list + i]];
        if (sim_has(in, SIM_HAS_ARGUMENTS))
            inputs.b |= rows[code->lists[in->list + 2 * i + 1]];
    }
    return inputs;
}

/* Returns whether the moves brought anything new. */
static bool follow_moves(const sim_code *code, const sim_instruction *in, uint64_t *rows)
{
    bool grew = false;
    for (unsigned e = 0; e < sim_edge_count(in); e++) {
        const sim_edge *edge = &code->edges[in->list + e];
        const uint32_t *move = code->lists + edge->first_move;
        for (uint32_t i = 0; i < edge->move_count; i++, move += 3) {
            grew |= (rows[move[1]] & ~rows[move[0]]) != 0;
            rows[move[0]] |= rows[move[1]];
        }
    }
    return grew;
}

/* By row: for a constant that points to a private variable, 1 + its index. Malloc'd. */
static uint32_t *find_private_variables(const sim_code *code)
{
    uint32_t *variables = kb_alloc(code->register_count + 1, sizeof *variables);
    for (size_t i = 0; i < code->constants_count; i++) {
        uint32_t object = sim_pointer_object(code->constants[i].value);
        if (object - 1 < code->variables_count && code->variables[object - 1].space == SIM_PRIVATE)
            variables[code->constants[i].reg] = object;
    }
    return variables;
}

sim_inputs *sim_trace_flow(const sim_code *code, const uint64_t *initial, sim_flow_rule *rule,
                           const void *context)
{
    sim_inputs *all = kb_alloc(code->instructions_count + 1, sizeof *all);
    uint64_t *rows = kb_alloc(code->register_count + 1, sizeof *rows);
    /* Unoptimised code casts bits by way of a variable. held[0] stays empty. */
    uint32_t *variables = find_private_variables(code);
    uint64_t *held = kb_alloc(code->variables_count + 1, sizeof *held);
    if (initial)
        memcpy(rows, initial, code->register_count * sizeof *rows);
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t pc = 0; pc < code->instructions_count; pc++) {
            const sim_instruction *in = &code->instructions[pc];
            sim_inputs now = inputs_of(code, in, rows), *known = &all[pc];
            uint64_t *variable = &held[variables[in->a]];
            if (variable != held && (in->op == SIM_STORE || in->op == SIM_COPY)) {
                uint64_t stored = in->op == SIM_STORE ? now.b : held[variables[in->b]];
                grew |= (stored & ~*variable) != 0;
                *variable |= stored;
                now.b = 0;
            }
            grew |= (now.a & ~known->a) || (now.b & ~known->b) || (now.c & ~known->c);
            *known = (sim_inputs){known->a | now.a, known->b | now.b, known->c | now.c};

            uint64_t result = rule(context, in, *known) | (in->op == SIM_LOAD ? *variable : 0);
            rows[in->dst] = result | (in->flags & SIM_MERGE ? rows[in->dst] : 0);
            for (size_t i = 0; sim_has(in, SIM_HAS_RESULTS) && i < in->count; i++)
                rows[code->lists[in->list + i]] = result;
            rows[0] = 0;
            grew |= follow_moves(code, in, rows);
        }
    }
    free(held);
    free(variables);
    free(rows);
    return all;
}

/* Each read is its own source, and owes nothing to its address. */
typedef struct {
    const sim_code *code;
    const uint64_t *bits;
} reads;

static uint64_t follow_reads(const void *context, const sim_instruction *in, sim_inputs inputs)
{
    const reads *r = context;
    return sim_class_of(in) == SIM_CLASS_MEMORY ? r->bits[in - r->code->instructions]
                                                : inputs.a | inputs.b | inputs.c;
}

/* The nearest instruction above that sets the register; NULL for a constant or a loop's variable.
 */
static const sim_instruction *definition(const sim_code *code, const sim_instruction *in,
                                         uint32_t row)
{
    while (row != 0 && in-- > code->instructions)
        if (in->dst == row || (in->op == SIM_LOAD && code->lists[in->list] == row))
            return in;
    return NULL;
}

typedef struct {
    const sim_instruction *user[2];
    uint32_t row[2];
} operand_pair;

/* Whether the two addresses are written alike. */
static bool is_same_address(const sim_code *code, const sim_instruction *load,
                            const sim_instruction *store)
{
    operand_pair pairs[3 * LONGEST_ADDRESS + 1] = {{{load, store}, {load->a, store->a}}};
    size_t count = 1;
    for (size_t i = 0; i < count; i++) {
        const sim_instruction *x = definition(code, pairs[i].user[0], pairs[i].row[0]);
        const sim_instruction *y = definition(code, pairs[i].user[1], pairs[i].row[1]);
        if (x == y && pairs[i].row[0] == pairs[i].row[1])
            continue;
        if (!x || !y || x->op != y->op || x->mode != y->mode || x->imm != y->imm ||
            count + 3 > KB_COUNT(pairs))
            return false;
        pairs[count++] = (operand_pair){{x, y}, {x->a, y->a}};
        pairs[count++] = (operand_pair){{x, y}, {x->b, y->b}};
        pairs[count++] = (operand_pair){{x, y}, {x->c, y->c}};
    }
    return load->imm == store->imm;
}

static const sim_instruction *first_at(const sim_code *code, unsigned site, sim_op op)
{
    for (size_t pc = 0; pc < code->instructions_count; pc++)
        if (code->instructions[pc].site == site && code->instructions[pc].op == op)
            return &code->instructions[pc];
    return NULL;
}

bool sim_writes_back(const sim_code *code, unsigned load_site, unsigned store_site)
{
    const sim_instruction *load = first_at(code, load_site, SIM_LOAD);
    const sim_instruction *store = first_at(code, store_site, SIM_STORE);
    if (!load || !store || !is_same_address(code, load, store))
        return false;
    uint64_t *bits = kb_alloc(code->instructions_count, sizeof *bits);
    bits[load - code->instructions] = 1;
    sim_inputs *inputs = sim_trace_flow(code, NULL, follow_reads, &(reads){code, bits});
    bool flows = inputs[store - code->instructions].b != 0;
    free(inputs);
    free(bits);
    return flows;
}

static void number_reads(const sim_code *code, uint64_t *bits)
{
    static const sim_op order[] = {SIM_ATOMIC, SIM_LOAD};
    uint64_t next = 1;
    for (size_t k = 0; k < KB_COUNT(order); k++)
        for (size_t pc = 0; pc < code->instructions_count; pc++)
            if (code->instructions[pc].op == order[k]) {
                bits[pc] = next;
                next = next == SIM_OTHER_READS ? next : next << 1;
            }
}

static bool compares_reads_for_equality(const sim_instruction *in, sim_inputs inputs)
{
    unsigned relation = in->mode & ~(unsigned)SIM_UNORDERED;
    return inputs.a && inputs.b && (relation == SIM_EQUAL || relation == (SIM_LESS | SIM_GREATER));
}

static void follow_atomics(const sim_code *code, sim_survey *out)
{
    out->read_bits = kb_alloc(code->instructions_count, sizeof *out->read_bits);
    number_reads(code, out->read_bits);
    out->inputs = sim_trace_flow(code, NULL, follow_reads, &(reads){code, out->read_bits});
    uint64_t atomics = 0;
    for (size_t pc = 0; pc < code->instructions_count; pc++) {
        const sim_instruction *in = &code->instructions[pc];
        sim_inputs inputs = out->inputs[pc];
        uint64_t all = inputs.a | inputs.b | inputs.c;
        out->used |= all;
        if (in->op == SIM_ATOMIC)
            atomics |= out->read_bits[pc];
        if (in->op == SIM_ATOMIC && in->mode == KB_ATOMIC_CAS) {
            out->swapped |= inputs.b | inputs.c;
            out->guessed |= inputs.b;
        }
        if (in->op == SIM_STORE ||
            (sim_is(in, SIM_COMPARES) && !compares_reads_for_equality(in, inputs)))
            out->judged |= all;
    }
    out->uses_atomics = out->has_swaps || (atomics & out->used);
    out->may_wait |= (atomics & out->used) != 0;
}

void sim_survey_code(const sim_code *code, sim_survey *out)
{
    bool has_atomics = false;
    *out = (sim_survey){0};
    for (size_t pc = 0; pc < code->instructions_count; pc++) {
        const sim_instruction *in = &code->instructions[pc];
        has_atomics |= in->op == SIM_ATOMIC;
        out->has_swaps |= sim_is_swap(in);
        out->reads_clock |= in->op == SIM_CLOCK;
        out->has_async_copies |= in->op == SIM_ASYNC;
        out->prints |= in->op == SIM_PRINTF;
        out->has_fences |= in->op == SIM_FENCE;
        out->has_warp_syncs |= in->op == SIM_WARP && in->mode == KB_WARP_SYNC;
        out->may_wait |= in->op == SIM_LOAD && (in->flags & SIM_VOLATILE);
    }
    if (has_atomics)
        follow_atomics(code, out);
}

void sim_survey_free(sim_survey *survey)
{
    free(survey->read_bits);
    free(survey->inputs);
}
