/* The operations on which both languages' built-ins are written. Plain C, OpenCL C and CUDA all
 * include this file. kb-lower knows a primitive by the start of its unmangled name, so a language
 * declares one variant for each pointer type that it needs (__kb_atomic32_local).
 *
 *   uint   __kb_id(const int what, uint dimension)
 *   uint   __kb_barrier(uint fences, int predicate)   how many threads' predicates held
 *   void   __kb_fence(const int scope)
 *   uint   __kb_atomic32(T *p, const int op, uint b, uint c)    the old value; floats go as bits
 *   ushort __kb_atomic16(T *p, const int op, ushort b, ushort c)
 *   ulong  __kb_atomic64(T *p, const int op, ulong b, ulong c)
 *   uint   __kb_warp(const int op, uint mask, uint value, uint selector, uint width)
 *   float  __kb_math32(const int function, float a, float b)    see math_functions.h
 *   double __kb_math64(const int function, double a, double b)
 *   float  __kb_directed32(const int operation, const int rounding, float a, float b, float c)
 *   double __kb_directed64(...)                                 likewise; see rounding.h
 *   ulong  __kb_clock(void)
 *   void   __kb_assert_fail(const char *text)
 *   event  __kb_async_start(event, void *to, const void *from, ulong count, ulong element_size,
 *                           ulong to_stride, ulong from_stride)   it only notes the copy
 *   void   __kb_async_wait(event)
 *   void  *__kb_copy_queue(void)   the thread's own KB_COPY_QUEUE_BYTES; NULL in costed code
 *
 * A `const int` must be a constant once everything is inlined. */
#ifndef KB_SIM_IR_PRIMITIVES_H
#define KB_SIM_IR_PRIMITIVES_H

enum {
    KB_ID_THREAD,
    KB_ID_GROUP,
    KB_ID_THREADS,
    KB_ID_GROUPS,
    KB_ID_DIMENSIONS,
    KB_ID_LANE,
    KB_ID_ACTIVE_MASK,
    KB_ID_OFFSET,        /* OpenCL's global offset */
    KB_ID_OFFSET_THREAD, /* that plus KB_ID_THREAD, as one instruction */
};

/* Of a pointer, as bytecode.h lays it out. */
enum { KB_OFFSET_BITS = 44 };

/* For CUDA's asynchronous copies. The name is that of their garbage. */
enum { KB_COPIES_UNDER_WAY = 64, KB_COPY_QUEUE_BYTES = 16 + 32 * KB_COPIES_UNDER_WAY };
#define KB_UNARRIVED_NAME "a copy under way"

/* The values of OpenCL's CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE. */
enum { KB_FENCE_LOCAL = 1, KB_FENCE_GLOBAL = 2 };

enum { KB_SCOPE_GROUP, KB_SCOPE_DEVICE };

enum {
    KB_ATOMIC_ADD,
    KB_ATOMIC_SUB,
    KB_ATOMIC_AND,
    KB_ATOMIC_OR,
    KB_ATOMIC_XOR,
    KB_ATOMIC_SMIN,
    KB_ATOMIC_SMAX,
    KB_ATOMIC_UMIN,
    KB_ATOMIC_UMAX,
    KB_ATOMIC_INC, /* CUDA's: wraps at b */
    KB_ATOMIC_DEC,
    KB_ATOMIC_FADD,
    KB_ATOMIC_EXCHANGE,
    KB_ATOMIC_CAS, /* stores c if it finds b */
    KB_ATOMIC_LOAD,
    KB_ATOMIC_HALF_ADD, /* of one, or of each of a pair */
    KB_ATOMIC_BFLOAT16_ADD,
};

/* Added to the operation of CUDA's _block and _system atomics. */
enum { KB_ATOMIC_IN_GROUP = 0x80, KB_ATOMIC_IN_SYSTEM = 0x40 };

enum {
    KB_WARP_SYNC,
    KB_WARP_SHUFFLE, /* the selector is a lane */
    KB_WARP_SHUFFLE_UP,
    KB_WARP_SHUFFLE_DOWN,
    KB_WARP_SHUFFLE_XOR,
    KB_WARP_BALLOT,
    KB_WARP_MATCH,  /* the lanes that hold the same value */
    KB_WARP_REDUCE, /* the selector is a KB_ATOMIC_ operation from ADD to UMAX */
};

#endif
