/* Where a rival comes between a thread's atomics, and what is lost by it. See test_findings.c. */
#include <assert.h>
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
#define PEEK(p) atomicAdd(p, 0)

/* Each group has a word to itself, where thread 32 is the rival of thread 0. */
#define WORD (&zeros[blockIdx.x])
#define RIVAL(...)                                                                                 \
    if (ME == 32)                                                                                  \
        __VA_ARGS__;                                                                               \
    if (ME > 0)                                                                                    \
    return

KERNEL(a_rival_comes_between_a_swap_and_a_read)
{
    RIVAL(atomicAdd(WORD, 4));
    if (atomicCAS(WORD, 0, 1) == 0)
        assert(PEEK(WORD) == 1); // trap: thread 0
}

KERNEL(a_rival_comes_between_a_swap_and_a_computed_exchange)
{
    RIVAL(atomicAdd(WORD, 4));
    int old = atomicCAS(WORD, 0, 1);
    assert(atomicExch(WORD, old + 2) == 1); // trap: thread 0
}

KERNEL(a_rival_comes_between_a_failed_swap_and_an_exchange)
{
    RIVAL(atomicAdd(WORD, 4));
    if (atomicCAS(WORD, 7, 8) == 0)
        assert(atomicExch(WORD, 1) == 0); // trap: thread 0
}

KERNEL(a_rival_comes_between_an_addition_and_an_exchange)
{
    RIVAL(atomicAdd(WORD, 4));
    if (atomicAdd(WORD, 1) == 0)
        assert(atomicExch(WORD, 0) == 1); // trap: thread 0
}

KERNEL(a_rival_comes_after_a_poll)
{
    RIVAL(PEEK(WORD), atomicAdd(WORD, 4));
    int seen, polls = 0;
    do
        seen = PEEK(WORD);
    while (++polls < 2);
    assert(PEEK(WORD) == seen); // trap: thread 0
}

KERNEL(a_rival_comes_before_the_third_ticket)
{
    RIVAL(PEEK(WORD), atomicAdd(WORD, 4));
    for (int i = 0; i < 3; i++)
        assert(atomicAdd(WORD, 1) == i); // trap: thread 0
}

KERNEL(a_stale_value_gets_in_at_the_third_try)
{
    RIVAL(atomicAdd(WORD, 4), atomicAdd(WORD, 4));
    int guess, seen = PEEK(WORD), offer = seen + 1;
    do
        guess = seen;
    while ((seen = atomicCAS(WORD, guess, offer)) != guess); // race: in every round
}

KERNEL(a_reader_is_not_blamed_for_a_change)
{
    if (ME == 32 || ME == 33)
        atomicAdd(WORD, 33 - ME);
    if (ME == 0)
        atomicExch(WORD, PEEK(WORD) + 1); // race: then thread 32 of
}

KERNEL(every_lane_loses_an_update)
{
    atomicExch(WORD, PEEK(WORD) + 1); // race: an update is lost
}

KERNEL(the_first_of_two_doubts_is_told)
{
    if (ME % 32 == 0 && PEEK(WORD) < ME + 1)
        atomicExch(WORD, ME + 1); // warning: overwrites that unseen
    __syncthreads();
    if (ME < 2 && PEEK(WORD + 2) < ME + 1)
        atomicExch(WORD + 2, ME + 1);
}

KERNEL(a_thread_s_own_plain_store_is_no_rival)
{
    if (ME > 0)
        return;
    int old = PEEK(WORD);
    *WORD = 5;
    atomicExch(WORD, old + 1);
}

KERNEL(a_failed_swap_is_no_test_for_an_exchange)
{
    RIVAL(atomicAdd(WORD, 4));
    atomicCAS(WORD, 7, 8);
    atomicExch(WORD, 1);
}

KERNEL(a_swap_expects_the_rival_s_change)
{
    RIVAL(atomicAdd(WORD, 1));
    int ticket = atomicAdd(WORD, 1);
    atomicCAS(WORD, 2, ticket + 9);
}

KERNEL(an_update_is_lost_after_a_sound_one_of_another_word)
{
    RIVAL(atomicAdd(WORD, 4));
    int guess, seen = 0;
    do
        guess = seen;
    while ((seen = atomicCAS(WORD + 2, guess, guess + 1)) != guess);
    atomicExch(WORD, PEEK(WORD) + 1); // race: an update is lost
}

KERNEL(a_plain_guess_follows_an_atomic_on_another_word)
{
    if (ME > 0)
        return;
    atomicAdd(&zeros[1], 1);
    int old = zeros[0];
    atomicCAS(zeros, old, old + 1); // race: does not try again
}

KERNEL(a_swap_s_value_comes_from_two_plain_reads)
{
    if (ME > 0)
        return;
    int amount = zeros[2] + 1, old = zeros[0];
    atomicCAS(zeros, 0, old + amount); // race: does not try again
}

#define FOUR_TIMES(step) (step, step, step, step)

KERNEL(reads_past_those_told_apart_are_not_confused)
{
    if (ME > 0)
        return;
    FOUR_TIMES(FOUR_TIMES(FOUR_TIMES(atomicAdd(WORD + 4, 1))));
    int claim = PEEK(WORD + 4);
    PEEK(zeros);
    atomicCAS(zeros, 0, claim);
}

KERNEL(a_wait_that_gives_up_is_not_endless)
{
    for (int tries = 0; ID == 0 && tries < 100 && PEEK(zeros) == 0; tries++)
        ;
}
