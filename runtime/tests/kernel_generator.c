#include "tests/kernel_generator.h"

#include "base/base.h"

/* The grammar is tables of templates, in which $ and a letter stand for something random:
 *   $i an integer expression    $f a real one    $v a vector one    $c a condition
 *   $I an integer variable      $F a real one    $T an integer type $k a constant
 *   $s statements    $l the statements of a loop    $u statements that the whole group reaches
 *   $h an earlier helper's number
 * Expressions have no side effects, and all signed arithmetic goes through unsigned types. */
typedef struct {
    kb_text text;
    uint64_t seed, draws;
    bool portable, in_kernel;
    int helpers;
} generator;

typedef struct {
    int expressions, statements; /* how much deeper each may nest */
    bool in_loop;
} scope;

/* A template's first character limits where it may stand. */
enum {
    NEEDS_VECTORS = 'V',
    NEEDS_LOOP = 'L',
    NEEDS_HELPER = 'H',
    NEEDS_KERNEL = 'K',
    ANYWHERE = ' '
};

static const char *const integer_types[] = {" schar", " uchar", " short", " ushort",
                                            " int",   " uint",  " long",  " ulong"};
static const char *const integer_variables[] = {
    " i8",       " u8",  " i16",   " u16",    " i32",        " u32",
    " i64",      " u64", " r.tag", " r.wide", " r.parts[1]", " items[u32 % 5]",
    " items[2]", "Vv.y"};
static const char *const real_variables[] = {" f32", " f64", " r.real", "Vw.z"};
static const char *const constants[] = {" 0",
                                        " 1",
                                        " 2",
                                        " 3",
                                        " 7",
                                        " 31",
                                        " 255",
                                        " (-1)",
                                        " (-128)",
                                        " 65537",
                                        " 0x7fffffff",
                                        " 0x80000000u",
                                        " 0x123456789abcdefL"};
static const char *const integer_leaves[] = {" $I", " $I", " $I", " $k", " LOCAL_ID"};
static const char *const real_leaves[] = {" $F", " $F", " 0.3f", " (-1.7)", " ((float)i16)"};
static const char *const vector_leaves[] = {" v", " v.wzyx", " v.xxzz",
                                            " as_uint4((ulong2)(u64, i64))"};

static const char *const integers[] = {
    " $I",
    " (($T)$i)",
    " (($T)((uint)$i + (uint)$i))",
    " (($T)((ulong)$i - (ulong)$i))",
    " ((int)((uint)$i * (uint)$i))",
    " ((long)((ulong)$i * (ulong)$i))",
    " ($i ^ $i)",
    " ($i & $i)",
    " ($i | $i)",
    " (~$i)",
    " ($i >> ($i & 31))",
    " ((long)$i >> ($i & 63))",
    " ((uint)$i << ($i & 31))",
    " ((ulong)$i << ($i & 63))",
    " ($i / DIVISOR($T, $i))",
    " ($i % DIVISOR($T, $i))",
    " ($i / 7)",
    " ($i % 16)",
    " ($c ? $i : $i)",
    " ((int)$c)",
    " min((int)$i, (int)$i)",
    " max((ulong)$i, (ulong)$i)",
    " POPCOUNT((uint)$i)",
    " CLZ((int)$i)",
    " MUL_HI((uint)$i, (uint)$i)",
    " TO_INT($f)",
    " table[$i & 7]",
    " items[(uint)$i % 5]",
    " r.parts[(uint)$i % 3]",
    " in[$i & 1023]",
    "V($v).z",
    "V($v)[$i & 3]",
};

static const char *const reals[] = {
    " $F",
    " ($f + $f)",
    " ($f - $f)",
    " ($f * $f)",
    " ($f / (fabs($f) + 1))",
    " (-$f)",
    " ((float)$f)",
    " ((float)$i)",
    " ((double)$i)",
    " fmin((float)$f, (float)$f)",
    " fmax((double)$f, (double)$f)",
    " floor($f)",
    " sqrt(fabs($f))",
    " fma((float)$f, (float)$f, (float)$f)",
    " ($c ? $f : $f)",
};

static const char *const vectors[] = {
    " ((uint4)((uint)$i, (uint)$i, $v.hi))",
    " ($v + $v)",
    " ($v * (uint)$i)",
    " ($v >> $v)",
    " ($v / ($v | 1))",
    " ($v < $v ? $v : $v)",
    " $v.yzwx",
    " rotate($v, $v)",
    " shuffle($v, $v)",
    " convert_uint4(as_char4((uint)$i))",
    " as_uint4(as_ushort8($v).s13570246 - (ushort)$i)",
    " convert_uint4_sat(w)",
};

static const char *const conditions[] = {
    " ($i < $i)",           " ($i >= $i)", " (($i & 3) == ($i & 3))",
    " (($i & 4) != 0)",     " ($f < $f)",  " (!($f >= $f))",
    " ($c && $c)",          " ($c || $c)", " (LOCAL_ID % 32 < 11)",
    "V(any($v > $v) != 0)",
};
static const char *const condition_leaves[] = {" (($I & 1) != 0)", " ($I > $I)"};

static const char *const simple_statements[] = {
    " $I = $i;",
    " $I = $i;",
    " $I ^= $i;",
    " u64 = u64 * 31 + $i;",
    " u32 += $i;",
    " u8++;",
    " $F = $f;",
    " $F += $f;",
    " items[(uint)$i % 5] = $i;",
    " r.parts[(uint)$i % 3] = $i;",
    " *($c ? &i32 : items + 1) = $i;",
    " { record held = r; r = other; other = held; }",
    " { int held = i32; i32 = u32; u32 = held; }",
    "Vv = $v;",
    "Vv.zx = $v.lo;",
    "Vw = w.yzwx * 0.5f + convert_float4($v);",
    "Vvstore4(as_int4($v), 0, items + ($i & 1));",
    "Lif ($c) break;",
    "Lif ($c) continue;",
    "Hr = helper$h(in, other, &i32, $i);",
    "Hu64 += helper$h(in, r, items + 3, $i).wide;",
    "KATOMIC(add, Add)(&counters[$i & 1], (uint)$i);",
    "KATOMIC(max, Max)(&counters[2], (uint)$i);",
    "KATOMIC(xor, Xor)((GLOBAL uint *)out + ($i & 3), (uint)$i);",
};

static const char *const compound_statements[] = {
    " if ($c) {\n$s}",
    " if ($c) {\n$s} else {\n$s}",
    " for (int n = $i & 3; n > 0; n--) {\nu32 += n;\n$l}",
    " for (int n = 0; n < 3; n++) {\nitems[n] ^= $i;\n$l}",
    " { int n = 0; do {\n$l} while (++n < 4 && $c); }",
    " { int n = 0; while (n++ < 3 && $c) {\n$l} }",
    " switch ($i & 7) {\ncase 0:\n$scase 1: case 5:\n$sbreak;\ndefault:\n$scase 2:\n$s}",
};

static const char *const group_statements[] = {
    " $s",
    " tile[LOCAL_ID] = $i;\nBARRIER;\n$I ^= tile[$i & 63];\nBARRIER;\n",
    " BARRIER;\nu32 ^= counters[(uint)$i % 3];\nBARRIER;\n",
    " for (int round = 0; round <= (in[1] & 1); round++) {\n$stile[63 - LOCAL_ID] = "
    "$i;\nBARRIER;\nu64 += tile[$i & 63];\nBARRIER;\n}\n",
};

static const char variables[] =
    "schar i8 = x; uchar u8 = x >> 8; short i16 = x >> 16; ushort u16 = x >> 24;\n"
    "int i32 = x >> 5; uint u32 = x >> 32; long i64 = x * 77; ulong u64 = ~x;\n"
    "float f32 = i16 / 64.0f; double f64 = i32 / 4096.0;\n"
    "int items[5] = {i8, 2, i32}; record other = {u8, i64, {1, i16, 3}, f32};\n";
static const char vector_variables[] = "uint4 v = (uint4)(u8, u16, u32, 9); float4 w = f32;\n";

static const char *const results[] = {
    " i8",
    " u8",
    " i16",
    " u16",
    " i32",
    " u32",
    " i64",
    " u64",
    " real_bits(f32)",
    " real_bits(f64)",
    " r.tag",
    " r.wide",
    " r.parts[0] ^ r.parts[2]",
    " r.parts[1]",
    " real_bits(r.real)",
    " other.wide",
    " items[0] ^ items[4]",
    " items[1]",
    " items[2]",
    " items[3]",
    " counters[LOCAL_ID % 3]",
    "Vas_ulong(v.lo)",
    "Vas_ulong(v.hi)",
    "Vreal_bits(w.x + w.y + w.z + w.w)",
};

static size_t draw(generator *g, size_t count)
{
    return kb_mix(g->seed, g->draws++) % count;
}

static bool allowed(const generator *g, const char *template, scope where)
{
    switch (template[0]) {
    case NEEDS_VECTORS:
        return !g->portable;
    case NEEDS_LOOP:
        return where.in_loop;
    case NEEDS_HELPER:
        return g->helpers > 0 && where.statements > 0;
    case NEEDS_KERNEL:
        return g->in_kernel;
    default:
        return true;
    }
}

static void expand(generator *g, const char *template, scope where);

static void choose(generator *g, const char *const *templates, size_t count, scope where)
{
    const char *template = NULL;
    do
        template = templates[draw(g, count)];
    while (!allowed(g, template, where));
    expand(g, template + 1, where);
}

#define CHOOSE(templates) choose(g, templates, KB_COUNT(templates), where)
#define EXPRESSION(inner, leaves) (where.expressions-- > 0 ? CHOOSE(inner) : CHOOSE(leaves))

static void statements(generator *g, scope where)
{
    bool may_nest = where.statements-- > 0;
    for (size_t left = 1 + draw(g, 3); left > 0; left--) {
        where.expressions = 1 + (int)draw(g, 3);
        if (may_nest && draw(g, 2))
            CHOOSE(compound_statements);
        else
            CHOOSE(simple_statements);
        kb_text_printf(&g->text, "\n");
    }
}

static void substitute(generator *g, char letter, scope where)
{
    switch (letter) {
    case 'i':
        EXPRESSION(integers, integer_leaves);
        break;
    case 'f':
        EXPRESSION(reals, real_leaves);
        break;
    case 'v':
        EXPRESSION(vectors, vector_leaves);
        break;
    case 'c':
        EXPRESSION(conditions, condition_leaves);
        break;
    case 'I':
        CHOOSE(integer_variables);
        break;
    case 'F':
        CHOOSE(real_variables);
        break;
    case 'T':
        CHOOSE(integer_types);
        break;
    case 'k':
        CHOOSE(constants);
        break;
    case 'u':
        CHOOSE(group_statements);
        break;
    case 'h':
        kb_text_printf(&g->text, "%zu", draw(g, g->helpers));
        break;
    default:
        where.in_loop |= letter == 'l';
        statements(g, where);
    }
}

static void expand(generator *g, const char *template, scope where)
{
    for (const char *c = template; *c; c++) {
        if (*c == '$')
            substitute(g, *++c, where);
        else
            kb_text_append(&g->text, c, 1);
    }
}

static void declare_variables(generator *g)
{
    kb_text_printf(&g->text, "%s%s", variables, g->portable ? "" : vector_variables);
}

static void write_helper(generator *g)
{
    kb_text_printf(&g->text,
                   "DEVICE record helper%d(GLOBAL const long *in, record r, int *p, ulong x)\n{\n",
                   g->helpers);
    declare_variables(g);
    expand(g, "$sif ($c) return other;\n$s*p ^= $i;\nr.wide ^= u64 + u32;\nreturn r;\n}\n\n",
           (scope){.expressions = 2, .statements = 1});
    g->helpers++;
}

static void write_kernel(generator *g)
{
    scope where = {.expressions = 2, .statements = 3};
    g->in_kernel = true;
    kb_text_printf(&g->text, "PROBE\n{\nSHARED uint tile[64], counters[3];\n"
                             "ulong x = in[GLOBAL_ID];\nrecord r = {0};\n"
                             "if (LOCAL_ID < 3) counters[LOCAL_ID] = 0;\nBARRIER;\n");
    declare_variables(g);
    expand(g, "$s$u$s$u$u$sBARRIER;\n", where);
    for (size_t i = 0; i < KB_COUNT(results); i++)
        if (allowed(g, results[i], where))
            kb_text_printf(&g->text, "out[%zu * 128 + GLOBAL_ID] = %s;\n", i + 1, results[i] + 1);
    kb_text_printf(&g->text, "}\n");
}

char *generate_kernel(uint64_t seed, bool portable)
{
    generator g = {.seed = seed, .portable = portable};
    write_helper(&g);
    write_helper(&g);
    write_kernel(&g);
    return kb_text_take(&g.text);
}
