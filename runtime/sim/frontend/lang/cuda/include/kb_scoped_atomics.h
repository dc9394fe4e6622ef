/* libcu++'s <cuda/atomic> and <cuda/std/atomic>, for values of 4 and 8 bytes. */
#pragma once
#pragma clang system_header

/* clang-format off */
namespace cuda {

enum thread_scope {
    thread_scope_thread = __NV_THREAD_SCOPE_THREAD, thread_scope_block = __NV_THREAD_SCOPE_BLOCK,
    thread_scope_device = __NV_THREAD_SCOPE_DEVICE, thread_scope_system = __NV_THREAD_SCOPE_SYSTEM,
};

/* These have the numbers of __NV_ATOMIC_RELAXED and of __ATOMIC_RELAXED, and so on. */
enum memory_order {
    memory_order_relaxed, memory_order_consume, memory_order_acquire,
    memory_order_release, memory_order_acq_rel, memory_order_seq_cst,
};

#ifdef __CUDA_ARCH__
#define KB_ATOMICALLY(name, ...) __nv_atomic_##name(__VA_ARGS__, _Scope)
#else
#define KB_ATOMICALLY(name, ...) __atomic_##name(__VA_ARGS__)
#endif
#define KB_ORDER_OPERAND memory_order order = memory_order_seq_cst

KB_ANYWHERE void atomic_thread_fence(memory_order order, thread_scope _Scope = thread_scope_system) {
    KB_ATOMICALLY(thread_fence, order);
}

/* `_Self` has the value's address. */
template <class _Value, thread_scope _Scope, class _Self> struct kb_atomic_operations {
    static_assert(kb_is_number<_Value> && (sizeof(_Value) == 4 || sizeof(_Value) == 8),
                  "KB_UNSUPPORTED: cuda::atomic of this type");
    typedef _Value value_type;
    static constexpr bool is_always_lock_free = true;
    KB_ANYWHERE bool is_lock_free() const { return true; }
    KB_ANYWHERE _Value *place() const { return ((const _Self *)this)->address(); }

    KB_ANYWHERE _Value load(KB_ORDER_OPERAND) const { _Value old = {}; KB_ATOMICALLY(load, place(), &old, order); return old; }
    KB_ANYWHERE void store(_Value b, KB_ORDER_OPERAND) const { KB_ATOMICALLY(store, place(), &b, order); }
    KB_ANYWHERE _Value exchange(_Value b, KB_ORDER_OPERAND) const { _Value old = {}; KB_ATOMICALLY(exchange, place(), &b, &old, order); return old; }
    KB_ANYWHERE operator _Value() const { return load(); }

#define KB_COMPARE_EXCHANGE(name) \
    KB_ANYWHERE bool name(_Value &expected, _Value b, KB_ORDER_OPERAND, memory_order on_failure = memory_order_relaxed) const { \
        return KB_ATOMICALLY(compare_exchange, place(), &expected, &b, false, order, on_failure); \
    }
    KB_COMPARE_EXCHANGE(compare_exchange_strong) KB_COMPARE_EXCHANGE(compare_exchange_weak)

#define KB_FETCH(name) \
    KB_ANYWHERE _Value fetch_##name(_Value b, KB_ORDER_OPERAND) const { return KB_ATOMICALLY(fetch_##name, place(), b, order); }
#define KB_UPDATE(name, op) KB_FETCH(name) \
    KB_ANYWHERE _Value operator op##=(_Value b) const { return fetch_##name(b) op b; }
    KB_UPDATE(add, +) KB_UPDATE(sub, -) KB_UPDATE(and, &) KB_UPDATE(or, |) KB_UPDATE(xor, ^)
    KB_ANYWHERE _Value operator++() const { return *this += 1; }
    KB_ANYWHERE _Value operator--() const { return *this -= 1; }
    KB_ANYWHERE _Value operator++(int) const { return fetch_add(1); }
    KB_ANYWHERE _Value operator--(int) const { return fetch_sub(1); }

#define KB_FETCH_EXTREME(name, op) \
    KB_ANYWHERE _Value fetch_##name(_Value b, KB_ORDER_OPERAND) const { \
        if constexpr (kb_is_integer<_Value>) { \
            return KB_ATOMICALLY(fetch_##name, place(), b, order); \
        } else { \
            _Value old = load(memory_order_relaxed); \
            while (!compare_exchange_strong(old, b op old ? b : old, order)) {} \
            return old; \
        } \
    }
    KB_FETCH_EXTREME(min, <) KB_FETCH_EXTREME(max, >)

    KB_ANYWHERE void wait(_Value old, KB_ORDER_OPERAND) const { while (load(order) == old) {} }
    KB_ANYWHERE void notify_one() const {}
    KB_ANYWHERE void notify_all() const {}
};

template <class _Value, thread_scope _Scope = thread_scope_system>
struct atomic_ref : kb_atomic_operations<_Value, _Scope, atomic_ref<_Value, _Scope>> {
    static constexpr size_t required_alignment = sizeof(_Value);
    _Value *target;
    explicit KB_ANYWHERE atomic_ref(_Value &value) : target(&value) {}
    KB_ANYWHERE _Value *address() const { return target; }
    KB_ANYWHERE _Value operator=(_Value b) const { this->store(b); return b; }
    void operator=(const atomic_ref &) = delete;
    atomic_ref(const atomic_ref &) = default;
};

template <class _Value, thread_scope _Scope = thread_scope_system>
struct atomic : kb_atomic_operations<_Value, _Scope, atomic<_Value, _Scope>> {
    mutable _Value value;
    atomic() = default;
    atomic(const atomic &) = delete;
    KB_ANYWHERE constexpr atomic(_Value first) : value(first) {}
    KB_ANYWHERE _Value *address() const { return &value; }
    KB_ANYWHERE _Value operator=(_Value b) { this->store(b); return b; }
};

namespace std {
using cuda::atomic, cuda::atomic_ref, cuda::atomic_thread_fence, cuda::memory_order;
using cuda::memory_order_relaxed, cuda::memory_order_consume, cuda::memory_order_acquire;
using cuda::memory_order_release, cuda::memory_order_acq_rel, cuda::memory_order_seq_cst;
}

}
/* clang-format on */
