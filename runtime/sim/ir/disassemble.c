/* Prints verified bytecode, for whoever works on the compiler or the cost model. */
#include <inttypes.h>

#include "sim/ir/bytecode.h"

/* A constant stands for its register, and a pointer to a variable is shown by name. */
static void print_value(const sim_code *code, uint32_t reg, kb_text *out)
{
    const sim_constant *constant = code->constants, *end = constant + code->constants_count;
    while (constant < end && constant->reg != reg)
        constant++;
    size_t variable = constant < end ? (size_t)sim_pointer_object(constant->value) - 1 : SIZE_MAX;
    if (reg == SIM_SKIP)
        kb_text_printf(out, " _");
    else if (constant == end)
        kb_text_printf(out, " r%u", reg);
    else if (variable < code->variables_count &&
             constant->value == sim_pointer((uint32_t)variable + 1, 0))
        kb_text_printf(out, " &%.*s", SIM_NAME_SIZE, code->variables[variable].name);
    else
        kb_text_printf(out, constant->value > UINT16_MAX ? " %#" PRIx64 : " %" PRIu64,
                       constant->value);
}

static void print_edge(const sim_code *code, const sim_edge *edge, kb_text *out)
{
    kb_text_printf(out, " -> %u", edge->target);
    for (size_t i = 0; i < edge->move_count; i++) {
        const uint32_t *move = &code->lists[edge->first_move + 3 * i];
        kb_text_printf(out, " (r%u =", move[0]);
        print_value(code, move[1], out);
        kb_text_printf(out, ")");
    }
}

static void print_instruction(const sim_code *code, const sim_instruction *in, kb_text *out)
{
    static const char *const flags[] = {"signed",   "no-wrap", "merge", "wide",
                                        "volatile", "padded",  "free",  "in-group"};
    if (sim_has(in, SIM_HAS_DST))
        kb_text_printf(out, " r%u", in->dst);
    for (size_t i = 0; sim_has(in, SIM_HAS_RESULTS) && i < in->count; i++)
        kb_text_printf(out, code->lists[in->list + i] ? " r%u" : " _", code->lists[in->list + i]);
    kb_text_printf(out, "%s %s", sim_has(in, SIM_HAS_DST | SIM_HAS_RESULTS) ? " =" : "",
                   sim_opcodes[in->op].name);
    if (in->bits)
        kb_text_printf(out, ".%u", in->bits);

    const uint32_t registers[] = {in->a, in->b, in->c};
    const unsigned operands[] = {SIM_HAS_A, SIM_HAS_B, SIM_HAS_C};
    for (size_t i = 0; i < KB_COUNT(registers); i++)
        if (sim_has(in, operands[i]))
            print_value(code, registers[i], out);
    size_t stride = sim_has(in, SIM_HAS_ARGUMENTS) ? 2 : 1;
    for (size_t i = 1; sim_has(in, SIM_HAS_SOURCES | SIM_HAS_ARGUMENTS) && i <= in->count; i++)
        print_value(code, code->lists[in->list + stride * i - 1], out);
    for (unsigned e = 0; e < sim_edge_count(in); e++)
        print_edge(code, &code->edges[in->list + e], out);

    if (sim_has(in, SIM_HAS_VARIABLE))
        kb_text_printf(out, " %.*s", SIM_NAME_SIZE, code->variables[in->imm].name);
    if (sim_has(in, SIM_HAS_MODE))
        kb_text_printf(out, " mode=%u", in->mode);
    if (sim_has(in, SIM_HAS_IMM))
        kb_text_printf(out, " imm=%" PRId64, in->imm);
    if (in->align)
        kb_text_printf(out, " align=%u", in->align);
    for (size_t bit = 0; bit < KB_COUNT(flags); bit++)
        if (in->flags >> bit & 1)
            kb_text_printf(out, " [%s]", flags[bit]);
}

static void print_code(const char *kernel, const char *which, const sim_code *code, kb_text *out)
{
    kb_text_printf(out, "kernel %.127s, %s:\n", kernel, which);
    for (const sim_param *p = code->params; p < code->params + code->params_count; p++)
        if (p->count > 0 && p->first < code->lists_count)
            kb_text_printf(out, "  parameter %.*s in r%u\n", SIM_NAME_SIZE, p->name,
                           code->lists[p->first]);
    for (uint32_t pc = 0, line = 0; pc < code->instructions_count; pc++) {
        const sim_instruction *in = &code->instructions[pc];
        if (code->sites[in->site].line != line)
            kb_text_printf(out, "  line %u\n", line = code->sites[in->site].line);
        kb_text_printf(out, "%6u:", pc);
        print_instruction(code, in, out);
        kb_text_printf(out, "\n");
    }
}

void sim_disassemble(const sim_module *module, kb_text *out)
{
    for (size_t i = 0; i < module->kernel_count; i++) {
        const sim_kernel *kernel = &module->kernels[i];
        print_code(kernel->info.name, "checked", &kernel->checked, out);
        print_code(kernel->info.name, "costed", &kernel->costed, out);
        if (kernel->info.unsupported[0])
            kb_text_printf(out, "  unsupported: %.199s\n", kernel->info.unsupported);
    }
}
