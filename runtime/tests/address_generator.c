#include "tests/address_generator.h"

#include "base/base.h"

enum { STATEMENTS = ADDRESS_OUTPUTS - 1, DEPTH = 3, NESTING = 2 };

typedef struct {
    uint64_t seed, draws;
    kb_text out;
} generator;

static unsigned draw(generator *g, unsigned choices)
{
    return (unsigned)(kb_mix(g->seed, g->draws++) % choices);
}

#define PICK(g, list) (list)[draw(g, KB_COUNT(list))]

static const char *const numbers[] = {"1",  "2",  "3",  "4",  "8",  "15",
                                      "16", "17", "31", "32", "64", "256"};

static void expression(generator *g, unsigned depth)
{
    static const char *const leaves[] = {"x",     "x", "y", "t", "t", "id",
                                         "group", "n", "k", "v", "w", "0x7ffffff0"};
    static const char *const types[] = {"int", "int", "uint", "uint", "long", "ulong", "uchar"};
    static const char *const with_number[] = {"+", "-", "-", "*", "&", "|", "^", "/", "%"};
    static const char *const with_other[] = {"+", "+", "+", "-", "*", "|", "&", "<", "=="};
    unsigned form = depth == 0 ? 0 : draw(g, 9);
    if (form == 0) {
        kb_text_printf(&g->out, "%s", PICK(g, leaves));
        return;
    }
    kb_text_printf(&g->out, "(%s)(", PICK(g, types));
    expression(g, depth - 1);
    if (form <= 3) {
        kb_text_printf(&g->out, " %s ", PICK(g, with_number));
        kb_text_printf(&g->out, "%s", PICK(g, numbers));
    } else if (form == 4) {
        unsigned count = draw(g, 6);
        kb_text_printf(&g->out, " %s %u", draw(g, 2) ? "<<" : ">>", count);
    } else if (form <= 7) {
        kb_text_printf(&g->out, " %s ", PICK(g, with_other));
        expression(g, depth - 1);
    } else {
        kb_text_printf(&g->out, " < n ? %s : ", PICK(g, leaves));
        expression(g, depth - 1);
    }
    kb_text_printf(&g->out, ")");
}

static void wrapped(generator *g, const char *before, const char *after)
{
    kb_text_printf(&g->out, "%s", before);
    expression(g, 1 + draw(g, DEPTH));
    kb_text_printf(&g->out, "%s", after);
}

static void statement(generator *g, unsigned nesting)
{
    static const char *const loads[] = {"uchar, e",
                                        "ushort, e",
                                        "uint, e",
                                        "uint, e",
                                        "ulong, e",
                                        "uint2, e.x + 3 * e.y",
                                        "uint4, e.x + 3 * e.w"};
    static const char *const indices[] = {"int", "uint", "long"};
    static const char *const scattered[] = {
        "atomic_add(tile + i % 1024, (uint)sum);",
        "sum += atomic_add(tile + i % 8, t);",
        "own[i % 12] += sum; sum += own[(i + n) % 12];",
        "((local uchar *)tile)[i % 4096] = sum;",
        "((local uint2 *)tile)[i % 512] = (uint2)(sum, t);",
        "tile[(i / 64 + t) % (n * 50)] = sum;",
        "sum += tile[min(t + i % 2 * n, 100u)];",
    };
    unsigned form = draw(g, nesting ? 11 : 7);
    if (draw(g, 5) == 0) {
        wrapped(g, "{ uint i = ", "; ");
        kb_text_printf(&g->out, "%s }\n", PICK(g, scattered));
    } else if (form <= 2) {
        kb_text_printf(&g->out, "LOAD(%s, ", PICK(g, indices));
        kb_text_printf(&g->out, "%s, ", PICK(g, loads));
        wrapped(g, "", ");\n");
    } else if (form == 3) {
        wrapped(g, "sum = sum * 31 + (", ");\n");
    } else if (form == 4) {
        wrapped(g, draw(g, 2) ? "v = " : "w += ", ";\n");
    } else if (form == 5) {
        wrapped(g, "{ uint i = ", "; if (i < 1024) sum += tile[i]; }\n");
    } else if (form == 6) {
        wrapped(g, draw(g, 2) ? "{ uint i = " : "{ uint i = 1023 & ",
                "; if (i < 1024) tile[i] = sum; }\n");
    } else {
        if (form <= 8)
            wrapped(g, "if (", draw(g, 2) ? " & 4) {\n" : " < 20) {\n");
        else
            wrapped(g, "for (int end = 7 & ", ", k = 0; k < end; k++, v += 3) {\n");
        statement(g, nesting - 1);
        statement(g, nesting - 1);
        if (form == 10)
            wrapped(g, "if (", draw(g, 2) ? " & 2) break;\n" : " & 1) continue;\n");
        kb_text_printf(&g->out, "%s", form == 8 ? "} else {\n" : "");
        statement(g, nesting - 1);
        kb_text_printf(&g->out, "}\n");
    }
}

/* Its threads race on `tile`, which is fair: both engines run a warp's lanes in one order. */
char *generate_address_kernel(uint64_t seed)
{
    generator g = {.seed = seed};
    kb_text_printf(
        &g.out,
        "#define LOAD(Index, T, use, ...) { Index i = __VA_ARGS__; \\\n"
        "    if ((ulong)i < %d / sizeof(T)) { T e = ((global const T *)in)[i]; sum += use; } }\n"
        "kernel void probe(global const uchar *in, global ulong *out, global int *spare, int n) {\n"
        "local uint tile[1024];\n"
        "uint x = get_local_id(0), size = get_local_size(0) * get_local_size(1);\n"
        "int y = get_local_id(1), t = y * get_local_size(0) + x, group = get_group_id(0);\n"
        "int id = group * size + t, k = 0, v = t;\n"
        "long w = x;\n"
        "ulong sum = 0, own[12] = {0};\n"
        "for (int i = t; i < 1024; i += size) tile[i] = i;\n"
        "barrier(CLK_LOCAL_MEM_FENCE);\n",
        ADDRESS_INPUT_BYTES);
    for (int i = 0; i < STATEMENTS; i++) {
        statement(&g, NESTING);
        kb_text_printf(&g.out, "out[%d * get_num_groups(0) * size + id] = sum;\n", i);
        if (draw(&g, 5) == 0)
            wrapped(&g, "if (", " == 9) return;\n");
        if (draw(&g, 4) == 0)
            kb_text_printf(&g.out, "barrier(CLK_LOCAL_MEM_FENCE);\n");
    }
    kb_text_printf(&g.out, "}\n");
    return kb_text_take(&g.out);
}
