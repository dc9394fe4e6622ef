/* Atomics: atomic_ for 32 bits, and the extensions' atom_ for 32 and 64. */

#define ATOMIC_PRIMITIVES(space)                                                                   \
    uint __kb_atomic32##space(volatile space uint *p, int op, uint b, uint c);                     \
    ulong __kb_atomic64##space(volatile space ulong *p, int op, ulong b, ulong c);
ATOMIC_PRIMITIVES(__global)
ATOMIC_PRIMITIVES(__local)

#define ATOMIC_uint(space) __kb_atomic32##space
#define ATOMIC_ulong(space) __kb_atomic64##space
#define ATOMIC(space, U, OP, b, c) ATOMIC_##U(space)((volatile space U *)p, KB_ATOMIC_##OP, b, c)

#define UPDATE(space, T, U, name, OP)                                                              \
    BUILTIN T name(volatile space T *p, T b)                                                       \
    {                                                                                              \
        return ATOMIC(space, U, OP, b, 0);                                                         \
    }

#define ATOMICS(space, prefix, T, U, order)                                                        \
    UPDATE(space, T, U, prefix##add, ADD)                                                          \
    UPDATE(space, T, U, prefix##sub, SUB)                                                          \
    UPDATE(space, T, U, prefix##and, AND)                                                          \
    UPDATE(space, T, U, prefix## or, OR)                                                           \
    UPDATE(space, T, U, prefix## xor, XOR)                                                         \
    UPDATE(space, T, U, prefix##min, order##MIN)                                                   \
    UPDATE(space, T, U, prefix##max, order##MAX)                                                   \
    UPDATE(space, T, U, prefix##xchg, EXCHANGE)                                                    \
    BUILTIN T prefix##inc(volatile space T *p)                                                     \
    {                                                                                              \
        return ATOMIC(space, U, ADD, 1, 0);                                                        \
    }                                                                                              \
    BUILTIN T prefix##dec(volatile space T *p)                                                     \
    {                                                                                              \
        return ATOMIC(space, U, SUB, 1, 0);                                                        \
    }                                                                                              \
    BUILTIN T prefix##cmpxchg(volatile space T *p, T b, T c)                                       \
    {                                                                                              \
        return ATOMIC(space, U, CAS, b, c);                                                        \
    }

#define ATOMICS_IN(space)                                                                          \
    ATOMICS(space, atomic_, int, uint, S)                                                          \
    ATOMICS(space, atomic_, uint, uint, U)                                                         \
    ATOMICS(space, atom_, int, uint, S)                                                            \
    ATOMICS(space, atom_, uint, uint, U)                                                           \
    ATOMICS(space, atom_, long, ulong, S)                                                          \
    ATOMICS(space, atom_, ulong, ulong, U)                                                         \
    BUILTIN float atomic_xchg(volatile space float *p, float b)                                    \
    {                                                                                              \
        return as_float(ATOMIC(space, uint, EXCHANGE, as_uint(b), 0));                             \
    }
ATOMICS_IN(__global)
ATOMICS_IN(__local)
