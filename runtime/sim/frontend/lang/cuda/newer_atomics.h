/* Atomic additions of vectors, and the built-in atomics that take an order and a scope. */
#pragma once

#include "atomics.h"
#include "threads.h"

/* clang-format off */

/* Each element is an atomic of its own, as on a GPU. */
#define KB_MUST_BE_ALIGNED(p) \
    if ((uintptr_t)p % sizeof *p != 0) __kb_assert_fail("the vector's address is a multiple of its size");
#define KB_VECTOR_ATOMICS(add) \
    KB_DEVICE float2 add(float2 *p, float2 b) { \
        KB_MUST_BE_ALIGNED(p) \
        return {add(&p->x, b.x), add(&p->y, b.y)}; \
    } \
    KB_DEVICE float4 add(float4 *p, float4 b) { \
        KB_MUST_BE_ALIGNED(p) \
        return {add(&p->x, b.x), add(&p->y, b.y), add(&p->z, b.z), add(&p->w, b.w)}; \
    }
KB_VECTOR_ATOMICS(atomicAdd) KB_VECTOR_ATOMICS(atomicAdd_block) KB_VECTOR_ATOMICS(atomicAdd_system)

enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE,
       __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER,
       __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM };

#define KB_SCOPE_OPERAND int scope = __NV_THREAD_SCOPE_SYSTEM

/* Orders and scopes are literals, so these branches can cause no finding. Every cluster here is
 * one block. */
KB_DEVICE void __nv_atomic_thread_fence(int order, KB_SCOPE_OPERAND) {
    if (order == __NV_ATOMIC_RELAXED) return;
    if (scope < __NV_THREAD_SCOPE_DEVICE) __threadfence_block();
    else if (scope == __NV_THREAD_SCOPE_DEVICE) __threadfence();
    else __threadfence_system();
}

template <class _Value> struct kb_same { typedef _Value type; };
#define KB_OPERAND typename kb_same<_Value>::type

template <int _Op, class _Value> KB_DEVICE _Value kb_atomic(_Value *p, _Value b, _Value c) {
    static_assert(sizeof b == 4 || sizeof b == 8, "KB_UNSUPPORTED: an atomic of this size");
    if constexpr (sizeof b == 4)
        return KB_BITS(_Value, __kb_atomic32(p, _Op, KB_BITS(uint32_t, b), KB_BITS(uint32_t, c)));
    else if constexpr (sizeof b == 8)
        return KB_BITS(_Value, __kb_atomic64(p, _Op, KB_BITS(uint64_t, b), KB_BITS(uint64_t, c)));
}

template <int _Op, class _Value>
KB_DEVICE _Value kb_ordered(_Value *p, _Value b, _Value c, int order, int scope) {
    if (order >= __NV_ATOMIC_RELEASE && _Op != KB_ATOMIC_LOAD) __nv_atomic_thread_fence(order, scope);
    _Value old = scope < __NV_THREAD_SCOPE_DEVICE ? kb_atomic<_Op + KB_ATOMIC_IN_GROUP>(p, b, c)
               : scope == __NV_THREAD_SCOPE_DEVICE ? kb_atomic<_Op>(p, b, c)
               : kb_atomic<_Op + KB_ATOMIC_IN_SYSTEM>(p, b, c);
    if (order != __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(order, scope);
    return old;
}

#define KB_ORDERED(name, Check, op, operand) \
    template <class _Value> KB_DEVICE _Value __nv_atomic_fetch_##name(_Value *p, KB_OPERAND b, int order, KB_SCOPE_OPERAND) { \
        static_assert(Check, "KB_UNSUPPORTED: __nv_atomic_" #name " of this type"); \
        return kb_ordered<op, _Value>(p, operand, b, order, scope); \
    } \
    template <class _Value> KB_DEVICE void __nv_atomic_##name(_Value *p, KB_OPERAND b, int order, KB_SCOPE_OPERAND) { \
        __nv_atomic_fetch_##name(p, b, order, scope); \
    }
#define KB_IS_REAL __is_floating_point(_Value)
KB_ORDERED(add, __is_arithmetic(_Value), KB_IS_REAL ? KB_ATOMIC_FADD : KB_ATOMIC_ADD, b)
KB_ORDERED(sub, __is_arithmetic(_Value), KB_IS_REAL ? KB_ATOMIC_FADD : KB_ATOMIC_SUB, KB_IS_REAL ? -b : b)
KB_ORDERED(and, __is_integral(_Value), KB_ATOMIC_AND, b)
KB_ORDERED(or, __is_integral(_Value), KB_ATOMIC_OR, b)
KB_ORDERED(xor, __is_integral(_Value), KB_ATOMIC_XOR, b)
KB_ORDERED(min, __is_integral(_Value), __is_signed(_Value) ? KB_ATOMIC_SMIN : KB_ATOMIC_UMIN, b)
KB_ORDERED(max, __is_integral(_Value), __is_signed(_Value) ? KB_ATOMIC_SMAX : KB_ATOMIC_UMAX, b)

template <class _Value> KB_DEVICE _Value __nv_atomic_load_n(const _Value *p, int order, KB_SCOPE_OPERAND) {
    return kb_ordered<KB_ATOMIC_LOAD, _Value>((_Value *)p, {}, {}, order, scope);
}
template <class _Value> KB_DEVICE _Value __nv_atomic_exchange_n(_Value *p, KB_OPERAND b, int order, KB_SCOPE_OPERAND) {
    return kb_ordered<KB_ATOMIC_EXCHANGE>(p, b, b, order, scope);
}
template <class _Value> KB_DEVICE void __nv_atomic_store_n(_Value *p, KB_OPERAND b, int order, KB_SCOPE_OPERAND) {
    __nv_atomic_exchange_n(p, b, order, scope);
}

/* As under nvcc, the stronger of the two orders holds. */
template <class _Value>
KB_DEVICE bool __nv_atomic_compare_exchange_n(_Value *p, _Value *expected, KB_OPERAND b, bool, int order, int other, KB_SCOPE_OPERAND) {
    _Value wanted = *expected;
    *expected = kb_ordered<KB_ATOMIC_CAS>(p, wanted, b, order > other ? order : other, scope);
    if constexpr (sizeof b == 4)
        return KB_BITS(uint32_t, *expected) == KB_BITS(uint32_t, wanted);
    else
        return KB_BITS(uint64_t, *expected) == KB_BITS(uint64_t, wanted);
}

template <class _Value> KB_DEVICE void __nv_atomic_load(const _Value *p, _Value *out, int order, KB_SCOPE_OPERAND) {
    *out = __nv_atomic_load_n(p, order, scope);
}
template <class _Value> KB_DEVICE void __nv_atomic_store(_Value *p, const _Value *b, int order, KB_SCOPE_OPERAND) {
    __nv_atomic_store_n(p, *b, order, scope);
}
template <class _Value> KB_DEVICE void __nv_atomic_exchange(_Value *p, const _Value *b, _Value *out, int order, KB_SCOPE_OPERAND) {
    *out = __nv_atomic_exchange_n(p, *b, order, scope);
}
template <class _Value>
KB_DEVICE bool __nv_atomic_compare_exchange(_Value *p, _Value *expected, const _Value *b, bool is_weak, int order, int other, KB_SCOPE_OPERAND) {
    return __nv_atomic_compare_exchange_n(p, expected, *b, is_weak, order, other, scope);
}
/* clang-format on */
