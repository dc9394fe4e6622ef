/* Cooperative groups: the block, its tiles of up to a warp, and the threads that are active
 * together. A grid knows its ranks, but cannot synchronise. */
#pragma once
#pragma clang system_header

#ifdef KB_GROUPS_BRING_HALF
#include <cuda_bf16.h>
#endif

/* clang-format off */
namespace cooperative_groups {

/* The whole block if `mask` is 0, and otherwise those lanes of this warp. */
class thread_group {
  public:
    KB_DEVICE thread_group(unsigned mask, unsigned count, unsigned rank)
        : mask(mask), count(count), rank(rank) {}
    KB_DEVICE unsigned size() const { return count; }
    KB_DEVICE unsigned num_threads() const { return count; }
    KB_DEVICE unsigned thread_rank() const { return rank; }
    KB_DEVICE void sync() const { mask == 0 ? __syncthreads() : __syncwarp(mask); }

  protected:
    unsigned mask, count, rank;
};

struct thread_block : thread_group {
    KB_DEVICE thread_block()
        : thread_group(0, blockDim.x * blockDim.y * blockDim.z,
                       (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) {}
    static KB_DEVICE void sync() { __syncthreads(); }
    static KB_DEVICE dim3 group_index() { return blockIdx; }
    static KB_DEVICE dim3 thread_index() { return threadIdx; }
    static KB_DEVICE dim3 group_dim() { return blockDim; }
    static KB_DEVICE dim3 dim_threads() { return blockDim; }
};

KB_DEVICE thread_block this_thread_block() { return {}; }

struct grid_group {
    static KB_DEVICE dim3 block_index() { return blockIdx; }
    static KB_DEVICE dim3 group_dim() { return gridDim; }
    static KB_DEVICE dim3 dim_blocks() { return gridDim; }
    static KB_DEVICE size_t num_blocks() { return (size_t)gridDim.x * gridDim.y * gridDim.z; }
    static KB_DEVICE size_t num_threads() { return num_blocks() * thread_block().size(); }
    static KB_DEVICE size_t size() { return num_threads(); }
    static KB_DEVICE size_t block_rank() {
        return ((size_t)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static KB_DEVICE size_t thread_rank() {
        return block_rank() * thread_block().size() + thread_block().thread_rank();
    }
    static __device__ bool is_valid();
    static __device__ void sync();
};

KB_DEVICE grid_group this_grid() { return {}; }

KB_DEVICE unsigned kb_lane() { return __kb_id(KB_ID_LANE, 0); }

KB_DEVICE thread_group tiled_partition(const thread_group &parent, unsigned size) {
    return {~0u >> (32 - size) << (kb_lane() & -size), size, parent.thread_rank() & (size - 1)};
}

/* What tiles and coalesced groups share. */
struct kb_lanes : thread_group {
    KB_DEVICE kb_lanes(const thread_group &lanes) : thread_group(lanes) {}
    KB_DEVICE void sync() const { __syncwarp(mask); }
    KB_DEVICE int any(int predicate) const { return __any_sync(mask, predicate); }
    KB_DEVICE int all(int predicate) const { return __all_sync(mask, predicate); }

  protected:
    /* Unlike the intrinsics, a group shuffles structs too. */
    template <int _Op, class _Value>
    KB_DEVICE _Value shuffle(_Value value, unsigned selector, unsigned width) const {
        if constexpr (sizeof value == 4 || sizeof value == 8) {
            return kb_shuffle<_Op>(mask, value, selector, width);
        } else {
            unsigned words[(sizeof value + 3) / 4] = {};
            __builtin_memcpy(words, &value, sizeof value);
            for (unsigned &word : words)
                word = kb_shuffle<_Op>(mask, word, selector, width);
            __builtin_memcpy(&value, words, sizeof value);
            return value;
        }
    }
};

#define KB_TILE_SHUFFLE(name, op) \
    template <class _Value> KB_DEVICE _Value name(_Value value, unsigned selector) const { \
        return shuffle<op>(value, selector, _Size); \
    }

template <unsigned _Size, class _Parent = void> class thread_block_tile : public kb_lanes {
    static_assert(_Size <= 32, "KB_UNSUPPORTED: a tile of more than 32 threads");
    unsigned parent_rank, parent_size;
    KB_DEVICE unsigned by_rank(unsigned lanes) const { return lanes >> (kb_lane() & -_Size); }

  public:
    template <unsigned, class> friend class thread_block_tile;
    template <class _Other> KB_DEVICE thread_block_tile(const thread_block_tile<_Size, _Other> &same)
        : kb_lanes(same), parent_rank(same.parent_rank), parent_size(same.parent_size) {}
    KB_DEVICE explicit thread_block_tile(const thread_group &parent)
        : kb_lanes(tiled_partition(parent, _Size)), parent_rank(parent.thread_rank()),
          parent_size(parent.size()) {}
    static KB_DEVICE constexpr unsigned size() { return _Size; }
    static KB_DEVICE constexpr unsigned num_threads() { return _Size; }
    KB_DEVICE unsigned meta_group_rank() const { return parent_rank / _Size; }
    KB_DEVICE unsigned meta_group_size() const { return (parent_size + _Size - 1) / _Size; }
    KB_TILE_SHUFFLE(shfl, KB_WARP_SHUFFLE)
    KB_TILE_SHUFFLE(shfl_up, KB_WARP_SHUFFLE_UP)
    KB_TILE_SHUFFLE(shfl_down, KB_WARP_SHUFFLE_DOWN)
    KB_TILE_SHUFFLE(shfl_xor, KB_WARP_SHUFFLE_XOR)
    KB_DEVICE unsigned ballot(int predicate) const { return by_rank(__ballot_sync(mask, predicate)); }
    template <class _Value> KB_DEVICE unsigned match_any(_Value value) const {
        return by_rank(__match_any_sync(mask, value));
    }
    template <class _Value> KB_DEVICE unsigned match_all(_Value value, int &same) const {
        return by_rank(__match_all_sync(mask, value, &same));
    }
};

template <unsigned _Size, class _Parent>
KB_DEVICE thread_block_tile<_Size> tiled_partition(const _Parent &parent) {
    return thread_block_tile<_Size>(parent);
}

struct coalesced_group : kb_lanes {
    KB_DEVICE explicit coalesced_group(unsigned lanes)
        : kb_lanes(thread_group(lanes, __popc(lanes), __popc(lanes & ~(~0u << kb_lane())))) {}
    template <class _Value> KB_DEVICE _Value shfl(_Value value, unsigned source) const {
        unsigned rest = mask;
        for (unsigned skipped = 0; skipped < source % count; skipped++)
            rest &= rest - 1;
        return shuffle<KB_WARP_SHUFFLE>(value, __ffs(rest) - 1, 32);
    }
    template <class _Value> KB_DEVICE _Value shfl_up(_Value value, unsigned delta) const {
        return shfl(value, kb_pick(delta <= rank, rank - delta, rank));
    }
    template <class _Value> KB_DEVICE _Value shfl_down(_Value value, unsigned delta) const {
        return shfl(value, kb_pick(rank + delta < count, rank + delta, rank));
    }
    KB_DEVICE unsigned ballot(int predicate) const {
        return __reduce_or_sync(mask, (unsigned)(predicate != 0) << rank);
    }
};

KB_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <class _Group> KB_DEVICE void sync(const _Group &group) { group.sync(); }

#define KB_OPERATOR(name, value) \
    template <class _Value> struct name { \
        KB_DEVICE _Value operator()(_Value a, _Value b) const { return value; } \
    };
KB_OPERATOR(plus, a + b) KB_OPERATOR(less, ::min(a, b)) KB_OPERATOR(greater, ::max(a, b))
KB_OPERATOR(bit_and, a & b) KB_OPERATOR(bit_or, a | b) KB_OPERATOR(bit_xor, a ^ b)

template <class _Group, class _Value, class _Operator = plus<_Value>>
KB_DEVICE _Value inclusive_scan(const _Group &group, _Value value, _Operator combine = {}) {
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        _Value earlier = group.shfl_up(value, distance);
        if (group.thread_rank() >= distance)
            value = combine(earlier, value);
    }
    return value;
}

template <class _Group, class _Value, class _Operator = plus<_Value>>
KB_DEVICE _Value exclusive_scan(const _Group &group, _Value value, _Operator combine = {}) {
    _Value earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? _Value() : earlier;
}

template <unsigned _Size, class _Parent, class _Value, class _Operator>
KB_DEVICE _Value reduce(const thread_block_tile<_Size, _Parent> &tile, _Value value, _Operator combine) {
    for (unsigned distance = _Size / 2; distance > 0; distance /= 2)
        value = combine(value, tile.shfl_xor(value, distance));
    return value;
}

template <class _Value, class _Operator>
KB_DEVICE _Value reduce(const coalesced_group &group, _Value value, _Operator combine) {
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

}
/* clang-format on */
