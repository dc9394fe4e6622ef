/* The opcode table, and the verifier and the disassembler that read it. */
#include <string.h>

#include "base/base.h"
#include "sim/ir/bytecode.h"
#include "tests/harness.h"

#define NEEDS_LOWER() SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM")

static const char source[] = "__kernel void k(__global int *p, int n) {\n"
                             "    __local int tile[8];\n"
                             "    for (int i = 0; i < n; i++)\n"
                             "        tile[i] = p[i] / 77;\n"
                             "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                             "    *p = tile[n];\n"
                             "}\n";

static kb_process_result lower(const char *first, const char *second, const char *input,
                               size_t size)
{
    const char *argv[] = {KB_BUILD_DIR "/kb-lower", first, second, NULL};
    kb_process_result result = {0};
    ck_assert_int_eq(
        kb_process_run(&(kb_process_desc){.argv = argv, .input = input, .input_size = size},
                       &result),
        KB_OK);
    return result;
}

static sim_module compiled(void)
{
    sim_module module;
    kb_process_result lowered = lower("cl", "k.cl", source, strlen(source));
    ck_assert(sim_module_read(lowered.output.data, lowered.output.length, &module));
    kb_process_result_free(&lowered);
    return module;
}

START_TEST(every_opcode_has_its_own_row)
{
    for (unsigned op = 0; op < SIM_OPS; op++) {
        const sim_instruction in = {.op = (uint8_t)op};
        ck_assert_msg(sim_opcodes[op].name && sim_opcodes[op].prices, "opcode %u", op);
        for (unsigned other = 0; other < op; other++)
            ck_assert_str_ne(sim_opcodes[op].name, sim_opcodes[other].name);
        ck_assert(sim_class_of(&in) != SIM_CLASS_ARITHMETIC || sim_has(&in, SIM_HAS_DST));
        ck_assert(sim_edge_count(&in) == 0 || sim_class_of(&in) == SIM_CLASS_CONTROL);
    }
}
END_TEST

START_TEST(a_cut_module_is_refused)
{
    NEEDS_LOWER();
    sim_module module;
    kb_process_result lowered = lower("cl", "k.cl", source, strlen(source));
    ck_assert_uint_gt(lowered.output.length, 0);
    for (size_t size = 0; size < lowered.output.length; size++)
        ck_assert(!sim_module_read(lowered.output.data, size, &module));
    kb_process_result_free(&lowered);
}
END_TEST

static sim_instruction *first_of(const sim_code *code, sim_op op)
{
    size_t pc = 0;
    while (pc < code->instructions_count && code->instructions[pc].op != op)
        pc++;
    ck_assert_uint_lt(pc, code->instructions_count);
    return &code->instructions[pc];
}

/* Gives what the verifier should say. */
static const char *damage(sim_code *code, int how)
{
    switch (how) {
    case 0:
        first_of(code, SIM_ADD)->op = SIM_OPS;
        return "no such opcode";
    case 1:
        first_of(code, SIM_ADD)->c = 2;
        return "an operand too many";
    case 2:
        first_of(code, SIM_INDEX)->dst = code->register_count - 1;
        return "no such register";
    case 3:
        code->lists[first_of(code, SIM_LOAD)->list] = SIM_SKIP;
        return "list of registers";
    case 4:
        code->edges[first_of(code, SIM_BRANCH)->list + 1].target = UINT32_MAX;
        return "edge";
    default:
        code->instructions[code->instructions_count - 1] = *first_of(code, SIM_ADD);
        return "runs off its end";
    }
}

START_TEST(malformed_code_is_refused_with_its_cause)
{
    NEEDS_LOWER();
    sim_module module = compiled(), read;
    kb_text bytes = {0};
    const char *cause = damage(&module.kernels[0].checked, _i);
    sim_module_write(&module, &bytes);
    ck_assert(!sim_module_read(bytes.data, bytes.length, &read));
    ck_assert_msg(strstr(kb_last_error(), cause), "%s", kb_last_error());
    kb_text_free(&bytes);
    sim_module_free(&module);
}
END_TEST

/* The sanitizers watch the disassembler follow every index that the verifier has accepted. */
START_TEST(what_is_verified_can_be_printed)
{
    NEEDS_LOWER();
    enum { ROUNDS = 2000 };
    sim_module module = compiled();
    const sim_code *code = &module.kernels[0].checked;
    unsigned refused = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        size_t size = code->instructions_count * sizeof *code->instructions, pc;
        uint8_t *byte = (uint8_t *)code->instructions + kb_mix(1, round) % size, before = *byte;
        kb_text text = {0};
        *byte = (uint8_t)(kb_mix(2, round) % 64);
        if (sim_verify(code, &pc))
            refused++;
        else
            sim_disassemble(&module, &text);
        kb_text_free(&text);
        *byte = before;
    }
    ck_assert(refused > 0 && refused < ROUNDS);
    sim_module_free(&module);
}
END_TEST

START_TEST(kb_lower_prints_bytecode)
{
    NEEDS_LOWER();
    static const char *const parts[] = {"kernel k, checked:",
                                        "parameter n in r",
                                        "line 4",
                                        "= load.32 r",
                                        "= sdiv.32 r",
                                        " 77",
                                        "&tile",
                                        "= barrier",
                                        "branch r",
                                        " -> ",
                                        "kernel k, costed:"};
    kb_process_result lowered = lower("cl", "k.cl", source, strlen(source));
    kb_process_result text =
        lower("--disassemble", NULL, lowered.output.data, lowered.output.length);
    for (size_t i = 0; i < KB_COUNT(parts); i++)
        ck_assert_msg(strstr(kb_text_string(&text.output), parts[i]), "no \"%s\"", parts[i]);
    kb_process_result refusal = lower("--disassemble", NULL, source, strlen(source));
    ck_assert_int_ne(refusal.exit_code, 0);
    ck_assert_ptr_nonnull(strstr(kb_text_string(&refusal.errors), "bytecode"));
    kb_process_result_free(&refusal);
    kb_process_result_free(&text);
    kb_process_result_free(&lowered);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("bytecode");
    TCase *all = tcase_create("bytecode");
    tcase_add_test(all, every_opcode_has_its_own_row);
    tcase_add_test(all, a_cut_module_is_refused);
    tcase_add_loop_test(all, malformed_code_is_refused_with_its_cause, 0, 6);
    tcase_add_test(all, what_is_verified_can_be_printed);
    tcase_add_test(all, kb_lower_prints_bytecode);
    suite_add_tcase(suite, all);
    return suite;
}
