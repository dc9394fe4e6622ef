/* Quick paths for checked code. Each does exactly what the general code would, or else declines
 * before it has changed anything; so only the general code ever raises a fault, other than a race.
 * KB_SIM_ENGINE=interpreter turns them all off. */
#ifndef KB_SIM_EXEC_QUICK_H
#define KB_SIM_EXEC_QUICK_H

#include "sim/exec/machine.h"

/* The arithmetic that has a case of its own, as X(name, op, bits, mode, flags). */
#define SIM_ARITHMETIC_FORMS(X)                                                                    \
    X(ADD32, SIM_ADD, 32, 0, 0)                                                                    \
    X(ADD_INT, SIM_ADD, 32, 0, SIM_NO_WRAP)                                                        \
    X(ADD64, SIM_ADD, 64, 0, 0)                                                                    \
    X(SUB32, SIM_SUB, 32, 0, 0)                                                                    \
    X(SUB_INT, SIM_SUB, 32, 0, SIM_NO_WRAP)                                                        \
    X(MUL32, SIM_MUL, 32, 0, 0)                                                                    \
    X(MUL_INT, SIM_MUL, 32, 0, SIM_NO_WRAP)                                                        \
    X(MUL64, SIM_MUL, 64, 0, 0)                                                                    \
    X(AND32, SIM_AND, 32, 0, 0)                                                                    \
    X(XOR32, SIM_XOR, 32, 0, 0)                                                                    \
    X(FADD32, SIM_FADD, 32, 0, 0)                                                                  \
    X(FSUB32, SIM_FSUB, 32, 0, 0)                                                                  \
    X(FMUL32, SIM_FMUL, 32, 0, 0)                                                                  \
    X(FMA32, SIM_FMA, 32, 0, 0)                                                                    \
    X(WIDEN, SIM_RESIZE, 64, 32, 0)                                                                \
    X(WIDEN_INT, SIM_RESIZE, 64, 32, SIM_SIGNED)                                                   \
    X(NARROW, SIM_RESIZE, 32, 64, 0)

/* The comparisons that are done together with the branch that follows them, as X(name, lanes,
 * relation). */
#define SIM_BRANCH_FORMS(X)                                                                        \
    X(IF_EQUAL, u32, ==)                                                                           \
    X(IF_LESS, u32, <)                                                                             \
    X(IF_LESS_INT, i32, <)

typedef enum {
    SIM_FORM_DECLINED,
#define SIM_NAME_FORM(name, ...) SIM_FORM_##name,
    SIM_ARITHMETIC_FORMS(SIM_NAME_FORM) SIM_BRANCH_FORMS(SIM_NAME_FORM)
#undef SIM_NAME_FORM
        SIM_FORM_ARITHMETIC, /* any other */
    SIM_FORM_HALVE,          /* a quotient or remainder by 2^detail */
    SIM_FORM_ID,             /* of dimension `detail`, and perhaps resized */
    SIM_FORM_SUBSCRIPT,
    SIM_FORM_REACH,
    SIM_FORM_LOAD,
    SIM_FORM_STORE,
    SIM_FORM_UPDATE,
    SIM_FORM_COPY,
    SIM_FORM_JUMP,
    SIM_FORM_BRANCH, /* with a comparison, `detail` says whether its edges are swapped */
} sim_form;

enum { SIM_MOST_INDICES = 3 };

/* How an access comes by its addresses: from a register, or else from a pointer that is the same in
 * every lane and the indices that the instructions before it would have added. */
typedef struct sim_route {
    sim_object *object; /* that it last reached, and may */
    uint32_t pointer;
    uint32_t number; /* the object's */
    unsigned index_count;
    struct {
        uint32_t row, scale, last;
        bool is_wide;
    } indices[SIM_MOST_INDICES];

    /* For quick_words.h, where `end` is not 0. */
    uint64_t offset, end; /* in the object; the first is added to the indices, or the pointers */
    uint32_t value;       /* the register */
    uint32_t local_base;
    bool is_local;
    uint64_t last_start; /* in a buffer */
} sim_route;

/* One for each pc. It stands for `length` instructions, whose other results nothing else reads. */
typedef struct sim_decoded {
    const sim_instruction *last;
    uint8_t form, length, flags, detail;
    uint32_t route;        /* an access's index among them */
    uint32_t dst, a, b, c; /* in bytes, from the warp's rows */
} sim_decoded;

/* decode.c: fills in launch->decoded and launch->routes. */
void sim_decode(sim_launch *launch);

/* quick_run.c: runs a path's arithmetic, plain accesses and uniform jumps. It returns the first
 * instruction that it declines, and leaves `path` at the start of that run of code. */
const sim_instruction *sim_run_quickly(sim_warp *warp, sim_path *path, const sim_instruction *in);

/* warp_ops.c: a whole warp's, by one distance or from one lane. Returns whether it did it. */
bool sim_shuffle_quickly(sim_warp *warp, const sim_instruction *in, uint32_t mask);

/* quick_access.c: these return whether they did it. */
bool sim_load_quickly(sim_warp *warp, const sim_decoded *step, uint32_t mask);
bool sim_store_quickly(sim_warp *warp, const sim_decoded *step, uint32_t mask);
bool sim_update_quickly(sim_warp *warp, const sim_decoded *step, uint32_t mask);
bool sim_copy_quickly(sim_warp *warp, const sim_decoded *step, uint32_t mask);

#endif
