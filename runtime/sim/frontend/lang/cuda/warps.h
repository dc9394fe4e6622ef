/* Shuffles, votes, matches and reductions within a warp. */
#pragma once

KB_DEVICE void __syncwarp(unsigned mask = ~0u)
{
    __kb_warp(KB_WARP_SYNC, mask, 0, 0, 32);
}

KB_DEVICE unsigned __activemask()
{
    return __kb_id_active_mask(KB_ID_ACTIVE_MASK, 0);
}

/* A 64-bit value travels in two halves. */
template <int _Op, class _Value>
KB_DEVICE _Value kb_shuffle(unsigned mask, _Value value, unsigned selector, unsigned width)
{
    if constexpr (sizeof value == 4) {
        return KB_BITS(_Value, __kb_warp(_Op, mask, KB_BITS(unsigned, value), selector, width));
    } else {
        uint64_t low = __kb_warp(_Op, mask, KB_BITS(uint64_t, value), selector, width);
        uint64_t high = __kb_warp(_Op, mask, KB_BITS(uint64_t, value) >> 32, selector, width);
        return KB_BITS(_Value, high << 32 | low);
    }
}

/* The unary plus promotes small integers and refuses structs, as CUDA's overloads do. */
#define KB_SHUFFLE(name, op)                                                                       \
    template <class _Value>                                                                        \
    KB_DEVICE auto name(unsigned mask, _Value value, unsigned selector, int width = 32)            \
        ->decltype(+value)                                                                         \
    {                                                                                              \
        return kb_shuffle<op>(mask, +value, selector, width);                                      \
    }

KB_SHUFFLE(__shfl_sync, KB_WARP_SHUFFLE)
KB_SHUFFLE(__shfl_up_sync, KB_WARP_SHUFFLE_UP)
KB_SHUFFLE(__shfl_down_sync, KB_WARP_SHUFFLE_DOWN)
KB_SHUFFLE(__shfl_xor_sync, KB_WARP_SHUFFLE_XOR)

KB_DEVICE unsigned __ballot_sync(unsigned mask, int predicate)
{
    return __kb_warp(KB_WARP_BALLOT, mask, predicate != 0, 0, 32);
}

KB_DEVICE int __any_sync(unsigned mask, int predicate)
{
    return __ballot_sync(mask, predicate) != 0;
}

KB_DEVICE int __all_sync(unsigned mask, int predicate)
{
    return __ballot_sync(mask, !predicate) == 0;
}

KB_DEVICE int __uni_sync(unsigned mask, int predicate)
{
    return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
}

template <class _Value> KB_DEVICE unsigned __match_any_sync(unsigned mask, _Value value)
{
    if constexpr (sizeof value <= 4) {
        return __kb_warp(KB_WARP_MATCH, mask, KB_BITS(unsigned, +value), 0, 32);
    } else {
        unsigned low = __kb_warp(KB_WARP_MATCH, mask, KB_BITS(uint64_t, value), 0, 32);
        return low & __kb_warp(KB_WARP_MATCH, mask, KB_BITS(uint64_t, value) >> 32, 0, 32);
    }
}

template <class _Value> KB_DEVICE unsigned __match_all_sync(unsigned mask, _Value value, int *same)
{
    *same = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
    return kb_pick(*same, mask, 0u);
}

#define KB_REDUCE(name, Type, op)                                                                  \
    KB_DEVICE Type __reduce_##name##_sync(unsigned mask, Type value)                               \
    {                                                                                              \
        return __kb_warp(KB_WARP_REDUCE, mask, value, KB_ATOMIC_##op, 32);                         \
    }

KB_REDUCE(add, int, ADD)
KB_REDUCE(add, unsigned, ADD)
KB_REDUCE(min, int, SMIN)
KB_REDUCE(min, unsigned, UMIN)
KB_REDUCE(max, int, SMAX)
KB_REDUCE(max, unsigned, UMAX)
KB_REDUCE(and, unsigned, AND)
KB_REDUCE(or, unsigned, OR)
KB_REDUCE(xor, unsigned, XOR)

/* Older books use these, and nvcc refuses them for any GPU since Volta. */
#define KB_REMOVED(name)                                                                           \
    template <class... _Operands>                                                                  \
    __device__ int name(_Operands...)                                                              \
        __attribute__((unavailable("today's GPUs need " #name "_sync(0xffffffff, ...)")));

KB_REMOVED(__shfl)
KB_REMOVED(__shfl_up)
KB_REMOVED(__shfl_down)
KB_REMOVED(__shfl_xor)
KB_REMOVED(__ballot)
KB_REMOVED(__any)
KB_REMOVED(__all)
