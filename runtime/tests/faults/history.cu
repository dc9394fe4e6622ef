/* What the race check must remember, and what fences order. See test_findings.c. */
#include <assert.h>
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

/* Each group has a word of data to itself. */
#define DATA zeros[2 + blockIdx.x]

/* Atomics with no fence fix the order in time, and give none that a program may rely on. */
__device__ void await_turn(int *turns, int turn)
{
    while (atomicAdd(turns, 0) < turn)
        ;
}

#define IN_TURN(turns, turn, thread, ...)                                                          \
    if (thread) {                                                                                  \
        await_turn(turns, turn);                                                                   \
        __VA_ARGS__;                                                                               \
        atomicAdd(turns, 1);                                                                       \
    }
#define STEP(turn, thread, ...) IN_TURN(&zeros[blockIdx.x], turn, ME == (thread), __VA_ARGS__)
#define GRID_STEP(turn, id, ...) IN_TURN(zeros, turn, ID == (id), __VA_ARGS__)

KERNEL(the_first_of_two_readers_writes)
{
    int seen = ME < 2 ? DATA : 0;
    if (ME == 0)
        DATA = seen + 1; // race: thread 1 of
}

KERNEL(the_first_of_two_readers_writes_in_a_later_warp)
{
    int seen = ME / 2 == 16 ? DATA : 0;
    if (ME == 32)
        DATA = seen + 1; // race: thread 33 of
}

KERNEL(an_old_reader_gives_up_its_slot)
{
    int seen = ME == 0 ? DATA : 0;
    __syncthreads();
    seen += ME < 2 ? DATA : 0;
    if (ME == 1)
        DATA = seen + 1; // race: thread 0 of
}

KERNEL(a_far_reader_evicts_a_near_one)
{
    STEP(0, 0, y[ID] = DATA);
    STEP(1, 1, y[ID] = DATA);
    STEP(2, 32, y[ID] = DATA);
    __syncwarp();
    STEP(3, 0, DATA = 1); // race: thread 32 of
}

KERNEL(a_near_reader_does_not_evict_a_far_one)
{
    STEP(0, 0, y[ID] = DATA);
    STEP(1, 32, y[ID] = DATA);
    STEP(2, 1, y[ID] = DATA);
    __syncwarp();
    STEP(3, 0, DATA = 1); // race: thread 32 of
}

KERNEL(a_reader_in_another_group_is_the_farthest)
{
    GRID_STEP(0, 0, y[ID] = zeros[2]);
    GRID_STEP(1, 64, y[ID] = zeros[2]); // race: run in any order
    GRID_STEP(2, 32, y[ID] = zeros[2]);
    __syncthreads();
    GRID_STEP(3, 0, zeros[2] = 1);
}

KERNEL(the_third_writer_differs)
{
    if (ME < 3)
        DATA = ME == 2 ? 8 : 7; // race: zeros[
}

KERNEL(a_byte_of_a_written_word)
{
    STEP(0, 0, DATA = 1);
    STEP(1, 32, y[ID] = ((char *)&DATA)[3]); // race: zeros[
}

KERNEL(a_word_over_one_written_byte)
{
    STEP(0, 0, ((char *)&DATA)[3] = 1);
    STEP(1, 32, y[ID] = DATA); // race: zeros[
}

KERNEL(the_second_half_of_a_long)
{
    GRID_STEP(0, 0, zeros[3] = 1);
    GRID_STEP(1, 32, y[ID] = *(long long *)&zeros[2]); // race: zeros[3]
}

KERNEL(a_packed_word_lies_across_two)
{
    struct __attribute__((packed)) record {
        short tag;
        int value;
    };
    GRID_STEP(0, 0, zeros[3] = 1);
    GRID_STEP(1, 32, y[ID] = ((record *)&zeros[2])->value); // race: zeros[3]
}

KERNEL(a_swap_and_a_plain_write)
{
    STEP(0, 0, atomicCAS(&DATA, 0, 1));
    STEP(1, 32, DATA = 2); // race: atomically updates
}

KERNEL(resident_groups_have_their_own_shared_memory)
{
    __shared__ float s[64];
    int mine = blockIdx.x ? ME : 63 - ME;
    s[mine] = 1;
    atomicAdd(zeros, 1);
    await_turn(zeros, 128);
    y[ID] = s[mine];
}

__device__ int large[1 << 16];

KERNEL(the_far_end_of_a_large_array)
{
    large[(1 << 16) - 1 - ME / 2] = ME; // race: large[
}

KERNEL(the_far_end_of_shared_memory)
{
    __shared__ int first[64], last[8192];
    first[ME] = 1;
    for (int i = ME; i < 8192; i += 512)
        last[i] = 1;
    last[8191 - ME / 2] = ME; // race: last[
}

KERNEL(syncwarp_does_not_order_an_earlier_warp)
{
    STEP(0, 0, DATA = 1);
    await_turn(&zeros[blockIdx.x], 1);
    __syncwarp();
    STEP(1, 32, y[ID] = DATA); // race: zeros[
}

KERNEL(syncwarp_does_not_order_another_group)
{
    GRID_STEP(0, 0, zeros[2] = 1);
    await_turn(zeros, 1);
    __syncwarp();
    GRID_STEP(1, 65, y[ID] = zeros[2]); // race: run in any order
}

#define FLAG zeros[4 + blockIdx.x]
#define OTHER_FLAG zeros[6 + blockIdx.x]

__device__ void release(int *flag)
{
    __threadfence();
    atomicExch(flag, 1);
}

__device__ void acquire(int *flag)
{
    await_turn(flag, 1);
    __threadfence();
}

KERNEL(one_thread_hands_over_to_another)
{
    STEP(0, 0, DATA = 1, release(&FLAG));
    STEP(1, 32, acquire(&FLAG), y[ID] = DATA);
}

KERNEL(an_atomic_that_changes_nothing_releases_nothing)
{
    if (ME == 0)
        DATA = 1, __threadfence(), atomicAdd(&FLAG, 0);
    if (ME == 32)
        atomicAdd(&FLAG, 0), __threadfence(), y[ID] = DATA; // race: zeros[
}

KERNEL(the_wrong_flag_orders_nothing)
{
    if (ME == 0)
        DATA = 1, release(&FLAG);
    if (ME == 1)
        release(&OTHER_FLAG);
    if (ME == 32)
        acquire(&FLAG), y[ID] = DATA;
    if (ME == 33)
        acquire(&OTHER_FLAG), y[ID] = DATA; // race: thread 33
}

KERNEL(a_fence_releases_no_other_lanes_write)
{
    STEP(0, 1, DATA = 1);
    STEP(1, 0, release(&FLAG));
    STEP(2, 32, acquire(&FLAG), y[ID] = DATA); // race: thread 1 of
}

KERNEL(syncwarp_carries_a_write_to_the_fence)
{
    STEP(0, 1, DATA = 1);
    __syncwarp();
    STEP(1, 0, release(&FLAG));
    STEP(2, 32, acquire(&FLAG), y[ID] = DATA);
}

KERNEL(syncwarp_carries_no_other_warps_write)
{
    STEP(0, 0, DATA = 1);
    await_turn(&zeros[blockIdx.x], 1);
    __syncwarp();
    STEP(1, 32, release(&FLAG));
    STEP(2, 33, acquire(&FLAG), y[ID] = DATA); // race: thread 0 of
}

KERNEL(syncwarp_shares_what_one_lane_acquired)
{
    STEP(0, 0, DATA = 1, release(&FLAG));
    STEP(1, 32, acquire(&FLAG));
    __syncwarp();
    STEP(2, 33, y[ID] = DATA);
}

KERNEL(a_new_group_inherits_no_knowledge)
{
    if (ME > 0)
        return;
    if (atomicAdd(zeros, 1) == 0)
        zeros[2] = 1, release(&zeros[4]), acquire(&zeros[4]);
    else
        y[ID] = zeros[2]; // race: run in any order
}

KERNEL(a_read_after_a_barrier_is_never_stale)
{
    if (ME == 0)
        atomicCAS(&DATA, 0, 1);
    __syncthreads();
    assert(DATA == 1);
}

KERNEL(a_read_is_no_older_than_the_readers_own_atomic)
{
    STEP(0, 0, atomicCAS(&DATA, 5, 6), atomicCAS(&DATA, 0, 1));
    STEP(1, 32, atomicAdd(&DATA, 0), assert(DATA == 1));
}

KERNEL(an_atomic_load_changes_nothing)
{
    y[ID] = DATA + __atomic_load_n(&DATA, __ATOMIC_RELAXED);
    y[ID] += __atomic_load_n((const int *)x + 1, __ATOMIC_RELAXED);
}

KERNEL(an_unused_atomic_load_of_garbage)
{
    __atomic_load_n((int *)y + ID, __ATOMIC_RELAXED);
}

/* The later group posts 1 and then 2. Gives the first value, from `least` up, that the other sees. */
__device__ int first_seen(int *zeros, int least, bool with_barrier)
{
    __shared__ int ticket;
    if (ME == 0)
        atomicExch(&ticket, atomicAdd(zeros, 1)), atomicExch(&zeros[2], 0);
    __syncthreads();
    int seen = 2;
    if (ticket == 0) {
        while (ME == 0 && (seen = atomicAdd(&zeros[1], 0)) < least)
            ;
        return seen;
    }
    if (ME == 0)
        atomicExch(&zeros[1], 1);
    if (with_barrier)
        __syncthreads();
    if (ME == 32)
        atomicExch(&zeros[1], 2);
    return seen;
}

KERNEL(a_value_is_seen_before_it_is_replaced)
{
    assert(first_seen(zeros, 1, false) == 2); // trap: first_seen
}

KERNEL(a_group_that_rested_goes_on)
{
    assert(first_seen(zeros, 2, true) == 2);
}

/* Of five readers, the writer hears from all but `left_out`. */
template <int left_out> __device__ void read_and_sync(float *y, int *zeros)
{
    const unsigned mask = 0x3F & ~(1 << left_out);
    if (ME < 5)
        y[ID] = DATA;
    if (ME < 32 && (mask >> ME & 1))
        __syncwarp(mask);
}

KERNEL(a_middle_reader_misses_the_syncwarp)
{
    read_and_sync<2>(y, zeros);
    if (ME == 5)
        DATA = 1; // race: thread 2 of
}

KERNEL(a_middle_reader_of_a_word_is_kept_for_its_bytes)
{
    read_and_sync<3>(y, zeros);
    if (ME == 5)
        ((char *)&DATA)[2] = 1; // race: thread 3 of
}

KERNEL(every_reader_joins_the_syncwarp)
{
    read_and_sync<6>(y, zeros);
    if (ME == 5)
        DATA = 1;
}

template <int left_out> __device__ void release_all(int *zeros)
{
    if (ID % 16 == 0 && ID != left_out)
        __threadfence();
    if (ID % 16 == 0)
        atomicAdd(zeros, 1);
    if (ID == 1)
        await_turn(zeros, 8), __threadfence();
}

KERNEL(one_of_eight_readers_does_not_release)
{
    for (int round = 0; round < 2 && ID % 16 == 0; round++)
        y[ID] = zeros[2]; // race: thread 16 of block 1
    release_all<80>(zeros);
    if (ID == 1)
        zeros[2] = 1;
}

KERNEL(another_of_eight_readers_does_not_release)
{
    for (int round = 0; round < 2 && ID % 16 == 0; round++)
        y[ID] = zeros[2];
    release_all<32>(zeros);
    if (ID == 1)
        zeros[2] = 1; // race: thread 32 of block 0
}

KERNEL(all_eight_readers_release)
{
    for (int round = 0; round < 2 && ID % 16 == 0; round++)
        y[ID] = zeros[2];
    release_all<1>(zeros);
    if (ID == 1)
        zeros[2] = 1;
}

KERNEL(a_partial_syncwarp_carries_a_write_to_the_fence)
{
    STEP(0, 1, DATA = 1);
    if (ME < 2)
        __syncwarp(3);
    STEP(1, 0, release(&FLAG));
    STEP(2, 32, acquire(&FLAG), y[ID] = DATA);
}

KERNEL(a_partial_syncwarp_carries_no_other_write)
{
    STEP(0, 2, DATA = 1);
    await_turn(&zeros[blockIdx.x], 1);
    if (ME < 2)
        __syncwarp(3);
    STEP(1, 0, release(&FLAG));
    STEP(2, 32, acquire(&FLAG), y[ID] = DATA); // race: thread 2 of
}
