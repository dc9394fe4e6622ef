/* Races and barriers. See test_findings.c for the launch and the marks. */
#include <assert.h>
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(read_before_the_barrier)
{
    __shared__ float s[64];
    s[ME] = ME;
    y[ID] = s[63 - ME]; // race: after line 10 and before line 11
}

KERNEL(no_barrier_before_the_next_round)
{
    __shared__ float s[64];
    float sum = 0;
    for (int round = 0; round < 2; round++) {
        s[ME] = round + ME; // race: after line 21, before the loop comes round to line 19
        __syncthreads();
        sum += s[63 - ME];
    }
    y[ID] = sum;
}

KERNEL(lost_update)
{
    zeros[blockIdx.x] += 1; // race: updates get lost
}

KERNEL(groups_share_an_element)
{
    y[ME] = ID; // race: no barrier reaches from one to another
}

KERNEL(lanes_are_not_in_step)
{
    __shared__ volatile float s[64];
    s[ME] = ME;
    y[ID] = s[ME ^ 1]; // race: __syncwarp()
}

KERNEL(a_shuffle_orders_nothing)
{
    __shared__ float s[64];
    s[ME] = ME;
    float other = __shfl_xor_sync(~0u, 1.0f, 1);
    y[ID] = s[ME ^ 1] + other; // race: s[
}

KERNEL(syncwarp_orders_a_warp)
{
    __shared__ float s[64];
    s[ME] = ME;
    __syncwarp();
    y[ID] = s[ME ^ 31];
}

KERNEL(syncwarp_does_not_order_two_warps)
{
    __shared__ float s[64];
    s[ME] = ME;
    __syncwarp();
    y[ID] = s[ME ^ 32]; // race: __syncthreads()
}

KERNEL(half_warps_sync_apart)
{
    __shared__ float s[64];
    s[ME] = ME;
    __syncwarp(ME & 16 ? 0xFFFF0000 : 0xFFFF);
    y[ID] = s[ME ^ 15];
    y[ID] = s[ME ^ 16]; // race: s[
}

KERNEL(syncwarp_on_two_lines)
{
    __shared__ float s[64];
    if (ME & 1) {
        s[ME] = 1;
        __syncwarp();
    } else {
        s[ME] = 2;
        __syncwarp();
    }
    y[ID] = s[ME ^ 1];
}

KERNEL(everyone_stores_the_same_value)
{
    zeros[0] = 7;
}

KERNEL(same_value_then_another)
{
    zeros[blockIdx.x] = 7;
    if (ME == 63)
        zeros[blockIdx.x] = 8; // race: zeros[
}

KERNEL(neighbouring_bytes)
{
    __shared__ char s[64];
    s[ME] = ME;
    y[ID] = s[ME];
}

KERNEL(a_word_over_bytes)
{
    __shared__ int s[16];
    ((char *)s)[ME] = ME;
    y[ID] = s[ME / 4]; // race: s[0]
}

KERNEL(an_atomic_and_a_plain_read)
{
    atomicAdd(&zeros[blockIdx.x], 1);
    y[ID] = zeros[blockIdx.x]; // race: atomically updates zeros[
}

KERNEL(compare_and_swap_loop)
{
    int seen = zeros[0], old;
    while ((old = atomicCAS(zeros, seen, seen + 1)) != seen)
        seen = old;
}

template <bool releases, bool acquires> __device__ bool is_last_group(float *y, int *zeros)
{
    __shared__ bool is_last;
    y[ID] = 1;
    if (releases)
        __threadfence();
    __syncthreads();
    if (ME == 0)
        is_last = atomicAdd(zeros, 1) == gridDim.x - 1;
    __syncthreads();
    if (acquires)
        __threadfence();
    return is_last;
}

KERNEL(last_group_sums)
{
    if (is_last_group<true, true>(y, zeros))
        atomicAdd(&zeros[1], (int)(y[ME] + y[64 + ME]));
}

KERNEL(last_group_without_release)
{
    if (is_last_group<false, true>(y, zeros))
        atomicAdd(&zeros[1], (int)(y[ME] + y[64 + ME])); // race: the writer needs __threadfence()
}

KERNEL(last_group_without_acquire)
{
    if (is_last_group<true, false>(y, zeros))
        atomicAdd(&zeros[1], (int)(y[ME] + y[64 + ME])); // race: __threadfence() after the atomic
}

KERNEL(last_group_reads_volatile)
{
    if (is_last_group<true, false>(y, zeros))
        atomicAdd(&zeros[1], (int)((volatile float *)y)[ID ^ 64]);
}

KERNEL(every_thread_takes_a_lock)
{
    while (atomicCAS(zeros, 0, 1) != 0)
        ;
    __threadfence();
    int count = ++zeros[1];
    __threadfence();
    atomicExch(zeros, 0);
    y[count - 1] = count;
}

KERNEL(a_lock_with_group_fences)
{
    while (atomicCAS(zeros, 0, 1) != 0)
        ;
    __threadfence_block();
    zeros[1]++; // race: reaches only the threads of its own block
    __threadfence_block();
    atomicExch(zeros, 0);
}

KERNEL(groups_wait_for_each_other)
{
    y[ID] = ID;
    __syncthreads();
    if (ME == 0) {
        __threadfence();
        atomicAdd(zeros, 1);
        while (atomicAdd(zeros, 0) < gridDim.x)
            ;
        __threadfence();
    }
    __syncthreads();
    assert(y[ID ^ 64] == (ID ^ 64));
}

KERNEL(nobody_comes)
{
    while (atomicAdd(zeros, 0) == 0) // timeout: no thread is left
        ;
}

KERNEL(a_thread_that_has_exited_has_arrived)
{
    __shared__ float s[64];
    s[ME] = ME;
    if (ID >= n)
        return;
    assert(__syncthreads_count(1) == min(64, n - 64 * blockIdx.x));
    y[ID] = s[63 - ME];
}

KERNEL(a_thread_that_has_exited_leaves_its_element_unset)
{
    __shared__ float s[64];
    if (ID >= n)
        return;
    s[ME] = ME;
    __syncthreads();
    y[ID] = s[63 - ME]; // uninitialized: reads s[63]
}

KERNEL(a_barrier_in_each_branch)
{
    if (ME < 32)
        __syncthreads(); // barrier-divergence: thread 32 waits at the one on line
    else
        __syncthreads();
}

KERNEL(continue_keeps_a_warp_together)
{
    for (int i = 0; i < 4; i++) {
        assert(__activemask() == ~0u);
        if ((ME + i) % 2)
            continue;
        y[ID] = i;
    }
}

KERNEL(lanes_miss_a_shuffle)
{
    if (ME < 16)
        y[ID] = __shfl_down_sync(~0u, 1.0f, 1); // barrier-divergence: mask 0xffffffff
    __syncthreads();
}

KERNEL(a_lane_outside_its_mask)
{
    y[ID] = __shfl_sync(0xFFFF, 1.0f, 0); // barrier-divergence: leaves out its own lane, 16
}

KERNEL(a_swap_with_no_retry_can_lose)
{
    if (ME == 0) {
        int seen = zeros[0];
        assert(atomicCAS(zeros, seen, seen + 1) == seen); // trap: thread 0
    }
}

KERNEL(a_plain_test_before_an_atomic)
{
    if (blockIdx.x == 0 && zeros[0] < 9)
        atomicMax(&zeros[0], 9); // race: does not protect a plain read
}

KERNEL(in_place_with_one_barrier_a_round)
{
    __shared__ float s[64];
    s[ME] = ME;
    for (int d = 1; d < 64; d *= 2) {
        __syncthreads();
        if (ME >= d)
            s[ME] += s[ME - d]; // race: Split line
    }
}

KERNEL(a_temporary_that_is_shared)
{
    __shared__ float mine;
    mine = ME; // race: The whole block shares this variable
}

KERNEL(only_those_at_this_barrier_are_counted)
{
    if (ME < 40)
        __syncthreads(); // barrier-divergence: only 40 of the 64
    else
        __syncthreads();
}

KERNEL(a_barrier_counts_votes)
{
    assert(__syncthreads_count(ME % 13 == 0) == 5);
}

KERNEL(the_missing_lane_is_named)
{
    if (ME % 32 < 20)
        __syncwarp(); // barrier-divergence: but thread 20 is waiting
    __syncthreads();
}

KERNEL(different_operations_do_not_meet)
{
    if (ME % 2 == 0)
        __syncwarp(); // barrier-divergence: but thread 1 is waiting
    else
        y[ID] = __ballot_sync(~0u, 1);
}

KERNEL(half_a_path_goes_on_and_releases_the_rest)
{
    unsigned lane = ME % 32;
    int *gone_on = &zeros[ID / 32];
    if (lane < 24) {
        __syncwarp(lane < 16 ? 0xFFFF : 0xFFFF0000);
        atomicAdd(gone_on, 1);
    } else {
        while (atomicAdd(gone_on, 0) == 0)
            ;
        __syncwarp(0xFFFF0000);
    }
}

KERNEL(the_missing_lane_is_named_when_it_waits_first)
{
    if (ME % 32 >= 20)
        __syncthreads();
    else
        __syncwarp(); // barrier-divergence: but thread 20 is waiting
}

KERNEL(polling_sees_a_swap_in_the_end)
{
    if (ME == 0)
        atomicCAS(&zeros[blockIdx.x], 0, 1);
    while (ME == 32 && ((volatile int *)zeros)[blockIdx.x] == 0)
        ;
}

KERNEL(a_width_that_is_no_power_of_two)
{
    y[ID] = __shfl_down_sync(~0u, 1.0f, 1, 24); // barrier-divergence: a width of 24
}

KERNEL(a_width_past_the_warp)
{
    y[ID] = __shfl_xor_sync(~0u, 1.0f, 1, blockDim.x); // barrier-divergence: a width of 64
}

KERNEL(masks_overlap_on_one_line)
{
    __syncwarp(ME % 32 < 16 ? 0xFFFF : ~0u); // barrier-divergence: comes with mask 0x0000ffff
}

KERNEL(masks_overlap_on_two_lines)
{
    if (ME == 0)
        __syncwarp(3); // barrier-divergence: comes with mask 0x00000007
    else if (ME < 3)
        __syncwarp(7);
}

KERNEL(half_a_warp_syncs_before_it_joins_the_rest)
{
    __shared__ float s[64];
    if (ME % 32 < 16) {
        __syncwarp();
        y[ID] = s[ME + 16];
    } else {
        __syncwarp(0xFFFF0000);
        s[ME] = 1;
        __syncwarp();
    }
}

KERNEL(masks_differ_only_in_lanes_that_have_exited)
{
    if (ME >= 2)
        return;
    __syncthreads();
    __syncwarp(ME ? 3 : ~0u);
}

KERNEL(a_mask_that_leaves_its_lane_out_and_differs)
{
    __syncwarp(ME == 0 ? 2 : ~0u); // barrier-divergence: 0x00000002
}

KERNEL(a_lane_outside_the_mask_is_not_missed)
{
    if (ME == 0)
        __syncwarp(3); // barrier-divergence: but thread 1 is waiting
    else if (ME == 1)
        __syncthreads();
    else
        __syncthreads();
}

KERNEL(different_operations_may_have_different_masks)
{
    if (ME == 0)
        __syncwarp(3); // barrier-divergence: but thread 1 is waiting
    else if (ME < 3)
        y[ID] = __ballot_sync(7, 1);
}

KERNEL(a_lane_that_arrives_on_another_line_is_not_missed)
{
    if (ME == 0)
        __syncwarp(7); // barrier-divergence: but thread 1 is waiting
    else if (ME == 1)
        __syncthreads();
    else if (ME == 2)
        __syncwarp(7);
}
