/* Lists an instruction's registers, whatever its opcode. */
#include "sim/native/protocol.h"

static void add(native_operands *out, uint32_t row)
{
    if (row != 0 && row != SIM_SKIP)
        out->rows[out->count++] = row;
}

void native_sources(const sim_code *code, const sim_instruction *in, native_operands *out)
{
    out->count = 0;
    add(out, in->a);
    add(out, in->b);
    add(out, in->c);
    for (size_t i = 0; i < in->count; i++) {
        if (sim_has(in, SIM_HAS_SOURCES))
            add(out, code->lists[in->list + i]);
        else if (sim_has(in, SIM_HAS_ARGUMENTS))
            add(out, code->lists[in->list + 2 * i + 1]);
    }
}

void native_results(const sim_code *code, const sim_instruction *in, native_operands *out)
{
    out->count = 0;
    add(out, in->dst);
    for (size_t i = 0; sim_has(in, SIM_HAS_RESULTS) && i < in->count; i++)
        add(out, code->lists[in->list + i]);
}

static bool holds(const native_operands *operands, uint32_t row)
{
    for (unsigned i = 0; i < operands->count; i++)
        if (operands->rows[i] == row)
            return true;
    return false;
}

static bool moves_from(const sim_code *code, const sim_instruction *in, uint32_t row)
{
    for (size_t e = in->list; e < (size_t)in->list + sim_edge_count(in); e++)
        for (size_t i = 0; i < code->edges[e].move_count; i++)
            if (code->lists[code->edges[e].first_move + 3 * i + 1] == row)
                return true;
    return false;
}

bool native_result_is_used(const sim_code *code, size_t pc)
{
    const sim_instruction *in = &code->instructions[pc];
    uint32_t row = in->dst;
    native_operands operands;
    if (in->flags & SIM_MERGE)
        return true;
    while (!sim_ends_run(in++)) {
        native_sources(code, in, &operands);
        if (holds(&operands, row) || moves_from(code, in, row))
            return true;
        native_results(code, in, &operands);
        if (holds(&operands, row))
            break;
    }
    return false;
}
