/* Checks code against the opcode table, and that its indices stay inside its own tables. */
#include "sim/ir/bytecode.h"
#include "sim/ir/math_functions.h"

static bool fits(uint64_t first, uint64_t count, size_t size)
{
    return first <= size && count <= size - first;
}

static bool is_register(const sim_code *code, uint32_t reg, bool is_wide)
{
    return fits(reg, 1U + is_wide, code->register_count);
}

static bool list_is_sound(const sim_code *code, const sim_instruction *in)
{
    size_t stride = sim_has(in, SIM_HAS_ARGUMENTS) ? 2 : 1;
    if (!fits(in->list, stride * in->count, code->lists_count))
        return false;
    for (size_t i = 1; i <= in->count; i++) {
        uint32_t reg = code->lists[in->list + stride * i - 1];
        bool is_skipped = reg == SIM_SKIP && sim_has(in, SIM_HAS_SOURCES);
        if (!is_skipped && !is_register(code, reg, in->bits == 64))
            return false;
    }
    return true;
}

static bool edge_is_sound(const sim_code *code, const sim_edge *edge)
{
    if (edge->target >= code->instructions_count ||
        !fits(edge->first_move, 3 * (uint64_t)edge->move_count, code->lists_count))
        return false;
    for (size_t i = 0; i < edge->move_count; i++) {
        const uint32_t *move = &code->lists[edge->first_move + 3 * i];
        if (!is_register(code, move[0], move[2]) || !is_register(code, move[1], move[2]))
            return false;
    }
    return true;
}

static const char *check_instruction(const sim_code *code, const sim_instruction *in)
{
    if (in->op >= SIM_OPS)
        return "there is no such opcode";
    const uint32_t registers[] = {in->dst, in->a, in->b, in->c};
    const unsigned operands[] = {SIM_HAS_DST, SIM_HAS_A, SIM_HAS_B, SIM_HAS_C};
    for (size_t i = 0; i < KB_COUNT(registers); i++) {
        if (registers[i] != 0 && !sim_has(in, operands[i]))
            return "it has an operand too many";
        if (!is_register(code, registers[i], i == 0 && (in->flags & SIM_WIDE)))
            return "there is no such register";
    }
    if (in->site >= code->sites_count)
        return "there is no such place in the source";
    if (sim_has(in, SIM_HAS_VARIABLE) && (uint64_t)in->imm >= code->variables_count)
        return "there is no such variable";
    if (in->op == SIM_MATH && (uint64_t)in->imm >= KB_MATH_COUNT)
        return "there is no such function";
    if (sim_has(in, SIM_HAS_RESULTS | SIM_HAS_SOURCES | SIM_HAS_ARGUMENTS) &&
        !list_is_sound(code, in))
        return "its list of registers is unsound";
    for (size_t e = in->list; e < (size_t)in->list + sim_edge_count(in); e++)
        if (e >= code->edges_count || !edge_is_sound(code, &code->edges[e]))
            return "its edge is unsound";
    return NULL;
}

const char *sim_verify(const sim_code *code, size_t *pc)
{
    for (*pc = 0; *pc < code->instructions_count; ++*pc) {
        const sim_instruction *in = &code->instructions[*pc];
        const char *fault = check_instruction(code, in);
        if (fault)
            return fault;
        if (*pc + 1 == code->instructions_count && sim_class_of(in) != SIM_CLASS_CONTROL)
            return "the code runs off its end";
    }
    for (size_t i = 0; i < code->constants_count; i++)
        if (!is_register(code, code->constants[i].reg, code->constants[i].is_wide))
            return "a constant is in no register";
    return NULL;
}
