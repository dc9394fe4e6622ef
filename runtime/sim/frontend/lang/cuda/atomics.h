/* Atomic functions. These are overloads, not templates, so that arguments convert as they do under
 * nvcc and a learner can add atomicMax(float *, float). */
#pragma once

#define KB_IN_EACH_SCOPE(FORM, name, Type, bits, op)                                               \
    FORM(name, Type, bits, op)                                                                     \
    FORM(name##_system, Type, bits, op + KB_ATOMIC_IN_SYSTEM)                                      \
    FORM(name##_block, Type, bits, op + KB_ATOMIC_IN_GROUP)

#define KB_INTEGER_FORM(name, Type, bits, op)                                                      \
    KB_DEVICE Type name(Type *p, Type b)                                                           \
    {                                                                                              \
        return __kb_atomic##bits(p, op, b, 0);                                                     \
    }

#define KB_FLOAT_FORM(name, Type, bits, op)                                                        \
    KB_DEVICE Type name(Type *p, Type b)                                                           \
    {                                                                                              \
        return KB_BITS(Type, __kb_atomic##bits(p, op, KB_BITS(uint##bits##_t, b), 0));             \
    }

#define KB_SWAP_FORM(name, Type, bits, op)                                                         \
    KB_DEVICE Type name(Type *p, Type expected, Type value)                                        \
    {                                                                                              \
        return __kb_atomic##bits(p, op, expected, value);                                          \
    }

#define KB_ATOMIC(name, Type, bits, op)                                                            \
    KB_IN_EACH_SCOPE(KB_INTEGER_FORM, name, Type, bits, KB_ATOMIC_##op)
#define KB_ATOMIC_FLOAT(name, Type, bits, op)                                                      \
    KB_IN_EACH_SCOPE(KB_FLOAT_FORM, name, Type, bits, KB_ATOMIC_##op)
#define KB_ATOMIC_SWAP(name, Type, bits)                                                           \
    KB_IN_EACH_SCOPE(KB_SWAP_FORM, name, Type, bits, KB_ATOMIC_CAS)

#define KB_ATOMICS_OF(Type, bits, order)                                                           \
    KB_ATOMIC(atomicAdd, Type, bits, ADD)                                                          \
    KB_ATOMIC(atomicAnd, Type, bits, AND)                                                          \
    KB_ATOMIC(atomicOr, Type, bits, OR)                                                            \
    KB_ATOMIC(atomicXor, Type, bits, XOR)                                                          \
    KB_ATOMIC(atomicMin, Type, bits, order##MIN)                                                   \
    KB_ATOMIC(atomicMax, Type, bits, order##MAX)                                                   \
    KB_ATOMIC(atomicExch, Type, bits, EXCHANGE)                                                    \
    KB_ATOMIC_SWAP(atomicCAS, Type, bits)

KB_ATOMICS_OF(int, 32, S)
KB_ATOMICS_OF(unsigned, 32, U)
KB_ATOMICS_OF(unsigned long long, 64, U)
KB_SWAP_FORM(atomicCAS, unsigned short, 16, KB_ATOMIC_CAS)
KB_ATOMIC(atomicSub, int, 32, SUB)
KB_ATOMIC(atomicSub, unsigned, 32, SUB)
KB_ATOMIC(atomicInc, unsigned, 32, INC)
KB_ATOMIC(atomicDec, unsigned, 32, DEC)
KB_ATOMIC(atomicAnd, long long, 64, AND)
KB_ATOMIC(atomicOr, long long, 64, OR)
KB_ATOMIC(atomicXor, long long, 64, XOR)
KB_ATOMIC(atomicMin, long long, 64, SMIN)
KB_ATOMIC(atomicMax, long long, 64, SMAX)
KB_ATOMIC_FLOAT(atomicAdd, float, 32, FADD)
KB_ATOMIC_FLOAT(atomicAdd, double, 64, FADD)
KB_ATOMIC_FLOAT(atomicExch, float, 32, EXCHANGE)
