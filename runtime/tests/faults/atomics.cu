/* Updates that take several atomics, locks, and the scopes of both. See test_findings.c. */
#include <assert.h>
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
#define PEEK(p) atomicAdd(p, 0)

/* The last of `callers` asserts the total. */
__device__ void expect_total(int *zeros, int callers, int total)
{
    __threadfence();
    if (atomicAdd(&zeros[7], 1) == callers - 1)
        assert(PEEK(zeros) == total);
}

KERNEL(groups_read_and_then_exchange)
{
    if (ME == 0) {
        int old = PEEK(zeros);
        atomicExch(zeros, old + 1); // race: reads zeros[0] on line 19, then thread 0 of block
    }
}

KERNEL(warps_read_and_then_exchange)
{
    __shared__ int total;
    if (ME == 0)
        total = 0;
    __syncthreads();
    if (ME % 32 == 0)
        atomicExch(&total, PEEK(&total) + 1); // race: an update is lost: thread 32 of
}

KERNEL(lanes_on_two_paths_read_and_then_exchange)
{
    if (ME == 0)
        atomicExch(&zeros[blockIdx.x], PEEK(&zeros[blockIdx.x]) + 1);
    else if (ME == 1)
        atomicExch(&zeros[blockIdx.x], PEEK(&zeros[blockIdx.x]) + 2); // race: changes it on line 37
}

KERNEL(a_lane_keeps_its_values_while_it_yields)
{
    if (ME % 2)
        assert(ME * 3 + PEEK(zeros) + PEEK(zeros) == ME * 3);
    else
        y[ID] = ME * 5 + (n - 7) * (ME + 9);
}

KERNEL(an_exchange_drops_what_it_finds)
{
    if (ME == 0)
        atomicExch(zeros, atomicExch(zeros, 0) + 1); // race: overwrites that
}

KERNEL(an_exchange_carries_what_it_finds)
{
    if (ME % 32 != 0)
        return;
    for (int value = 1; value != 0;)
        value = atomicExch(zeros, atomicExch(zeros, 0) + value);
    expect_total(zeros, 4, 4);
}

KERNEL(a_thread_exchanges_a_word_of_its_own)
{
    int *mine = &zeros[blockIdx.x];
    for (int i = 0; ME == 0 && i < 3; i++)
        atomicExch(mine, PEEK(mine) + 1);
}

KERNEL(a_value_from_another_word_is_exchanged)
{
    if (ME == 0)
        atomicExch(&zeros[1], atomicAdd(zeros, 1) + 1);
}

KERNEL(a_swap_is_not_retried)
{
    if (ME == 0) {
        int old = PEEK(zeros);
        atomicCAS(zeros, old, old + 1); // race: does not try again
    }
}

KERNEL(a_swap_from_a_plain_read_is_not_retried)
{
    if (ME == 0) {
        int old = zeros[0];
        atomicCAS(zeros, old, old + 1); // race: does not try again
        atomicAdd(&zeros[1], 1);
    }
}

KERNEL(a_swap_is_retried_after_another_read)
{
    int mine = ID + 1;
    for (int old; ME == 0 && (old = PEEK(zeros)) < mine;)
        atomicCAS(zeros, old, max(old, mine));
}

KERNEL(the_first_swap_wins)
{
    if (PEEK(zeros) == 0)
        atomicCAS(zeros, 0, ID + 1);
}

KERNEL(a_retry_offers_a_stale_value)
{
    if (ME > 0)
        return;
    int guess, seen = PEEK(zeros), offer = seen + 1;
    do
        guess = seen;
    while ((seen = atomicCAS(zeros, guess, offer)) != guess); // race: in every round
}

KERNEL(every_thread_retries)
{
    int guess, seen = PEEK(zeros);
    do
        guess = seen;
    while ((seen = atomicCAS(zeros, guess, guess + 1)) != guess);
    expect_total(zeros, 128, 128);
}

KERNEL(retries_run_out)
{
    if (ME % 32 != 0)
        return;
    for (int tries = 0, guess = 0, seen; tries < 3; tries++, guess = seen)
        if ((seen = atomicCAS(zeros, guess, guess + 1)) == guess) // warning: gives up
            break;
}

KERNEL(a_counter_stops_at_its_limit)
{
    for (int guess = 0, seen; ME % 32 == 0 && guess < 2; guess = seen)
        if ((seen = atomicCAS(zeros, guess, guess + 1)) == guess)
            break;
}

KERNEL(a_test_and_then_an_exchange)
{
    if (ME == 0 && PEEK(zeros) < ID + 1)
        atomicExch(zeros, ID + 1); // warning: overwrites that unseen
}

KERNEL(a_counter_is_reset_by_its_last_user)
{
    if (ME == 0 && atomicAdd(zeros, 1) == 0)
        atomicExch(zeros, 9);
}

KERNEL(a_guess_is_never_renewed)
{
    int old = PEEK(zeros);
    while (ME == 0 && atomicCAS(zeros, old, old + 1) != old) // timeout: as its next guess
        ;
}

KERNEL(a_ticket_is_read_apart_from_its_drawing)
{
    if (ME == 0) {
        atomicAdd(zeros, 1);
        y[PEEK(zeros)] = ID; // race: y[2]
    }
}

#define COUNT (*(volatile int *)&zeros[1])

__device__ void lock(int *word)
{
    while (atomicCAS(word, 0, 1) != 0)
        ;
}

__device__ void unlock(int *word)
{
    __threadfence();
    atomicExch(word, 0);
}

KERNEL(a_lock_is_tested_and_then_set)
{
    if (ME > 0)
        return;
    while (PEEK(zeros) != 0)
        ;
    atomicExch(zeros, 1); // race: two threads hold one lock
    __threadfence();
    COUNT = COUNT + 1;
    unlock(zeros);
}

KERNEL(a_lock_is_tested_before_it_is_tried)
{
    if (ME % 32 != 0)
        return;
    while (PEEK(zeros) != 0 || atomicExch(zeros, 1) != 0)
        ;
    __threadfence();
    COUNT = COUNT + 1;
    unlock(zeros);
}

KERNEL(a_lock_with_no_fences)
{
    if (ME == 0) {
        lock(zeros);
        zeros[1]++; // race: after taking the lock, and again
        atomicExch(zeros, 0);
    }
}

/* Threads take the lock in the order of their tickets, and the one at `careless` does not fence. */
#define IN_ORDER(threads, take, careless)                                                          \
    if (!(threads))                                                                                \
        return;                                                                                    \
    int ticket = atomicAdd(&zeros[2], 1);                                                          \
    while (PEEK(&zeros[3]) < ticket)                                                               \
        ;                                                                                          \
    take;                                                                                          \
    atomicAdd(&zeros[3], 1);                                                                       \
    if (ticket != (careless))                                                                      \
        __threadfence();

KERNEL(the_second_holder_does_not_fence)
{
    IN_ORDER(ME == 0, lock(zeros), 1)
    COUNT = ticket + 1; // race: no fence
    unlock(zeros);
}

KERNEL(the_second_holder_of_a_bit_does_not_fence)
{
    IN_ORDER(ME == 0, while (atomicOr(zeros, 1)), 1)
    COUNT = ticket + 1; // race: no fence
    unlock(zeros);
}

KERNEL(the_first_holder_does_not_fence)
{
    IN_ORDER(ID % 96 == 0, lock(zeros), 0)
    if (ticket == 0)
        COUNT = 1; // race: may move up out of the lock
    else
        y[ID] = COUNT;
    unlock(zeros);
}

KERNEL(the_first_holder_fences_only_its_group)
{
    IN_ORDER(ME == 0, lock(zeros), 0)
    __threadfence_block();
    COUNT = ticket + 1; // race: may move up out of the lock
    unlock(zeros);
}

KERNEL(the_first_holder_only_reads)
{
    IN_ORDER(ME == 0, lock(zeros), 0)
    COUNT;
    if (ticket == 1)
        COUNT = 1;
    unlock(zeros);
}

KERNEL(a_lock_within_a_group)
{
    if (ME % 32 != 0)
        return;
    while (atomicCAS_block(&zeros[blockIdx.x], 0, 1) != 0)
        ;
    __threadfence_block();
    zeros[2 + blockIdx.x]++;
    __threadfence_block();
    atomicExch_block(&zeros[blockIdx.x], 0);
}

KERNEL(a_store_before_the_lock_is_released_with_it)
{
    if (ME > 0)
        return;
    y[ID] = 1;
    lock(zeros);
    __threadfence();
    if (zeros[1]++ == 1)
        y[ID + 1] = y[ID ^ 64];
    unlock(zeros);
}

KERNEL(a_slot_is_claimed_filled_and_published)
{
    if (ME > 0)
        return;
    if (atomicCAS(zeros, 0, 1) == 0) {
        COUNT = 5;
        __threadfence();
        atomicExch(zeros, 2);
        return;
    }
    while (atomicCAS(zeros, 2, 3) != 2)
        ;
    __threadfence();
    COUNT = 6;
}

KERNEL(a_volatile_store_follows_a_flag)
{
    if (ID == 0)
        COUNT = 1, __threadfence(), atomicExch(zeros, 1);
    while (ID == 64 && PEEK(zeros) == 0)
        ;
    if (ID == 64)
        COUNT = 2;
}

KERNEL(a_group_fence_acquires_nothing_from_another_group)
{
    if (ID == 0)
        zeros[1] = 1, __threadfence(), atomicExch(zeros, 1);
    while (ID == 64 && PEEK(zeros) == 0)
        ;
    __threadfence_block();
    if (ID == 64)
        y[ID] = zeros[1]; // race: Put __threadfence() after the atomic
}

KERNEL(a_device_fence_passes_on_what_a_group_fence_gave)
{
    if (ID == 0)
        zeros[1] = 1, __threadfence_block(), atomicExch(zeros, 1);
    while (ID % 32 == 0 && PEEK(zeros) < min(ID / 32, 2))
        ;
    if (ID == 32)
        __threadfence(), atomicExch(zeros, 2);
    if (ID == 64)
        __threadfence(), y[ID] = zeros[1];
}

KERNEL(group_atomics_across_groups)
{
    atomicAdd_block(zeros, 1); // race: leave the _block off
}

KERNEL(a_group_swap_meets_a_device_atomic)
{
    ME > 0 ? 0 : blockIdx.x ? atomicCAS_block(zeros, 0, 1) : atomicMax(zeros, 1); // race: _block
}

KERNEL(group_atomics_within_a_group)
{
    __shared__ int count;
    if (ME == 0)
        count = 0;
    __syncthreads();
    atomicAdd_block(&count, 1);
    atomicAdd_block(&zeros[blockIdx.x], 1);
    atomicAdd(&zeros[blockIdx.x], 1);
    atomicAdd_system(&zeros[2], 1);
    __threadfence();
}

KERNEL(a_group_swap_may_start_from_a_plain_read)
{
    int *mine = &zeros[blockIdx.x], guess, seen = ME % 32 ? 0 : *mine;
    do
        guess = seen;
    while (ME % 32 == 0 && (seen = atomicCAS_block(mine, guess, guess + 1)) != guess);
}

KERNEL(an_atomic_load_and_a_plain_write)
{
    ID == 0 ? zeros[0] = 1 : __atomic_load_n(zeros, __ATOMIC_RELAXED); // race: zeros[0]
}

KERNEL(a_counter_on_two_lines)
{
    int was = zeros[blockIdx.x];
    zeros[blockIdx.x] = was + 1; // race: Use an atomic such as atomicAdd()
}

KERNEL(a_shared_counter_for_each_warp)
{
    __shared__ int count[2];
    if (ME < 2)
        count[ME] = 0;
    __syncthreads();
    if (ME % 32 == 0)
        count[n % 2] = count[n % 2] + 1; // race: Use an atomic such as atomicAdd()
}

KERNEL(a_swap_of_a_loaded_amount_is_not_retried)
{
    __shared__ int amount;
    if (ME > 0)
        return;
    amount = n;
    int old = PEEK(zeros);
    atomicCAS(zeros, old, old + amount); // race: does not try again
}

KERNEL(a_swap_of_cast_bits_is_not_retried)
{
    if (ME > 0)
        return;
    int old = PEEK(zeros);
    atomicCAS(zeros, old, __float_as_int(__int_as_float(old) + 1)); // race: does not try again
}

KERNEL(a_stale_guess_is_tried_for_ever)
{
    __shared__ int amount;
    if (ME > 0)
        return;
    amount = n;
    int old = PEEK(zeros);
    while (atomicCAS(zeros, old, old + amount) != old) // timeout: can never leave
        ;
}

KERNEL(the_second_holder_writes_after_its_release)
{
    if (ID % 32 != 0 || ID > 32)
        return;
    lock(zeros);
    __threadfence();
    y[0] = COUNT;
    unlock(zeros);
    if (ID == 32)
        COUNT = 1; // race: after the lock is released
}

KERNEL(a_holder_takes_a_word_out_of_the_lock_s_care)
{
    if (ID % 32 != 0 || ID > 32)
        return;
    lock(zeros);
    __threadfence();
    if (ID == 32)
        zeros[2] = 1;
    else if (zeros[2] == 0)
        y[0] = COUNT;
    unlock(zeros);
    if (ID == 32)
        COUNT = 1;
}
