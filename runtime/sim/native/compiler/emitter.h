/* Writes a kernel's bytecode as one LLVM function, a native_entry. A vector has all 32 lanes, and
 * LLVM splits it to the host's width. Registers hold integers; floats are cast where they are used.
 */
#ifndef KB_SIM_NATIVE_COMPILER_EMITTER_H
#define KB_SIM_NATIVE_COMPILER_EMITTER_H

#include <llvm-c/Core.h>
#include <stddef.h>

#include "sim/native/compiler/flow.h"

/* A register's contents. */
typedef struct {
    shape shape;
    LLVMValueRef leaders[SHAPE_MAX_CLASSES], narrow[SHAPE_MAX_CLASSES]; /* see shape.h */
    LLVMValueRef vector;                                                /* if it has no classes */
    LLVMValueRef truth; /* the same as one bit a lane, if a comparison made it */
} value;

typedef struct {
    value value;         /* as the present block last read or wrote it */
    uint32_t visit;      /* which block that was */
    uint32_t place;      /* in the frame, if it is saved */
    LLVMValueRef *slots; /* else its variables */
} emitter_register;

typedef struct {
    const flow *flow;
    const sim_code *code;
    native_target target;
    native_header header;

    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMValueRef function, context, frame;
    LLVMValueRef resumes; /* the entry's switch */
    uint32_t resume_count;
    LLVMBasicBlockRef *starts, stopped;
    LLVMValueRef *lanes_at; /* for each block, a variable that holds the mask of its lanes */
    uint32_t *mask_places;  /* and its place in the frame, or 0 */
    emitter_register *registers;
    size_t lone_accesses; /* lanes that have had a load or store of their own */
    size_t scatter_loops;
    LLVMValueRef scatter_arrays;

    const flow_block *block;
    uint32_t visit, pc;
    LLVMValueRef mask; /* an i32, never 0 */
} emitter;

/* Fields of the native_context and the native_frame. */
#define CONTEXT(e, field) emit_offset(e, (e)->context, offsetof(native_context, field))
#define FRAME(e, field) emit_offset(e, (e)->frame, offsetof(native_frame, field))

/* build.c: shorthands for LLVM's builder. */
LLVMContextRef emit_llvm(void);
LLVMTypeRef emit_integer_type(unsigned bits);
LLVMTypeRef emit_vector_type(unsigned bits);
LLVMTypeRef emit_pointer_type(void);
LLVMValueRef emit_u32(uint64_t number);
LLVMValueRef emit_u64(uint64_t number);
LLVMValueRef emit_like(LLVMValueRef model, uint64_t number); /* in each lane, if it has lanes */
LLVMValueRef emit_lane_numbers(unsigned bits, const int64_t numbers[SIM_LANES]);
LLVMValueRef emit_op(emitter *e, LLVMOpcode op, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef emit_compare(emitter *e, LLVMIntPredicate how, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef emit_select(emitter *e, LLVMValueRef condition, LLVMValueRef a, LLVMValueRef b);
LLVMTypeRef emit_type_like(LLVMValueRef model, LLVMTypeRef element);
LLVMValueRef emit_resize(emitter *e, LLVMValueRef x, unsigned bits, bool is_signed);
LLVMValueRef emit_splat(emitter *e, LLVMValueRef scalar);
/* An index of -1 leaves that element undefined. `b` may be NULL. */
LLVMValueRef emit_shuffle(emitter *e, LLVMValueRef a, LLVMValueRef b, const int *indices,
                          unsigned count);
LLVMValueRef emit_intrinsic(emitter *e, const char *name, LLVMTypeRef overload,
                            LLVMValueRef *arguments, unsigned count);
LLVMValueRef emit_offset(emitter *e, LLVMValueRef pointer, uint64_t bytes);
LLVMValueRef emit_load(emitter *e, LLVMTypeRef type, LLVMValueRef pointer);
LLVMValueRef emit_store(emitter *e, LLVMValueRef x, LLVMValueRef pointer);
void emit_increase(emitter *e, LLVMValueRef pointer, LLVMValueRef amount);
LLVMValueRef emit_variable(emitter *e, LLVMTypeRef type);
LLVMValueRef emit_stack_bytes(emitter *e, unsigned size);
LLVMBasicBlockRef emit_block(emitter *e);
void emit_go_on_if(emitter *e, LLVMValueRef condition, LLVMBasicBlockRef rarely);
LLVMValueRef emit_phi(emitter *e, LLVMValueRef values[2], LLVMBasicBlockRef from[2]);
LLVMValueRef emit_lowest_lane(emitter *e, LLVMValueRef mask);
LLVMValueRef emit_mask_to_lanes(emitter *e, LLVMValueRef mask);
LLVMValueRef emit_lanes_to_mask(emitter *e, LLVMValueRef lanes);

/* values.c */
unsigned emit_class_of(const shape *s, unsigned lane);
LLVMValueRef emit_lane(emitter *e, const value *v, unsigned lane);
LLVMValueRef emit_narrow_lane(emitter *e, const value *v, unsigned lane);
LLVMValueRef emit_vector(emitter *e, const value *v);
LLVMValueRef emit_truth(emitter *e, const value *v);
/* `x` is a scalar if the shape is uniform, and else a vector. */
value emit_value(const shape *s, LLVMValueRef x);
void emit_place_registers(emitter *e);
const value *emit_read(emitter *e, uint32_t row);
void emit_write(emitter *e, uint32_t row, const value *v);
/* For later blocks only. Lanes outside `mask` keep what they had, unless it is NULL. */
void emit_keep(emitter *e, uint32_t row, const value *v, LLVMValueRef mask);
/* On each edge that leaves a block for another. */
void emit_keep_late(emitter *e);
void emit_result_shape(emitter *e, const sim_instruction *in, shape *out);

/* callbacks.c: the way to the interpreter's registers and back. */
void emit_export_operands(emitter *e, const sim_instruction *in);
LLVMValueRef emit_import(emitter *e, uint32_t row, const shape *s);
void emit_import_results(emitter *e, const sim_instruction *in);
/* Calls the native_context's function at that offset with the pc, the mask and up to three more. */
void emit_callback(emitter *e, size_t offset, LLVMValueRef *more, unsigned count);
void emit_interpreted(emitter *e, const sim_instruction *in);

/* arithmetic.c, memory.c, warp_ops.c */
void emit_arithmetic(emitter *e, const sim_instruction *in);
void emit_access(emitter *e, const sim_instruction *in);
void emit_copy_or_fill(emitter *e, const sim_instruction *in);
void emit_warp_op(emitter *e, const sim_instruction *in);

/* scattered.c: goes to `rare` unless the lanes are all in the window. Gives what they read. */
bool emit_can_scatter(const emitter *e, const sim_instruction *in);
void emit_scattered(emitter *e, const sim_instruction *in, LLVMValueRef window,
                    LLVMBasicBlockRef rare, LLVMValueRef *results);

/* control.c. After a pause, the code that follows runs when the lanes resume; e->mask is new. */
void emit_pause(emitter *e, native_pause why);
void emit_kernel(emitter *e);

#endif
