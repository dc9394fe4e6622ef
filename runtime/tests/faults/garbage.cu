/* Where an unset value spreads, and where it does not. See test_findings.c. */
#include <assert.h>
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(and_with_zero)
{
    int unset, zero = zeros[0];
    y[ID + (unset & zero)] = zero & unset;
}

KERNEL(times_zero)
{
    long long unset, zero = zeros[0];
    y[ID] = unset * zero;
}

KERNEL(or_with_all_ones)
{
    int unset, ones = ~zeros[0];
    long long wide, wide_ones = ones;
    y[ID] = (unset | ones) + (wide | wide_ones);
}

KERNEL(and_with_one)
{
    int unset;
    y[ID] = unset & (zeros[0] + 1); // uninitialized: ends up in y[
}

KERNEL(or_with_zero)
{
    int unset;
    y[ID] = unset | zeros[0]; // uninitialized: reads unset
}

KERNEL(or_with_half_the_ones)
{
    unsigned long long unset;
    y[ID] = unset | (unsigned)~zeros[0]; // uninitialized: reads unset
}

KERNEL(plus_zero)
{
    int unset;
    y[ID] = unset + zeros[0]; // uninitialized: reads unset
}

KERNEL(a_zero_that_is_garbage_hides_nothing)
{
    unsigned unset;
    y[ID] = (unset == 12345) * n; // uninitialized: reads unset
}

KERNEL(garbage_chooses_a_constant)
{
    int unset;
    y[ID] = unset ? 1 : 2; // uninitialized: reads unset
}

KERNEL(garbage_outranks_an_overflow)
{
    int unset, big = n * 30000000;
    y[ID] = big + unset; // uninitialized: reads unset
}

KERNEL(one_bit_field_is_set)
{
    struct {
        unsigned low : 3, high : 5;
    } bits;
    bits.low = ME;
    y[ID] = bits.low;
}

KERNEL(half_of_a_word_is_set)
{
    __shared__ __align__(4) char s[256];
    s[4 * ME] = s[4 * ME + 1] = 1;
    y[ID] = ((int *)s)[ME]; // uninitialized: reads s[2]
}

KERNEL(the_element_that_is_used_is_named)
{
    __shared__ float s[64];
    float mine = s[ME]; // uninitialized: reads s[9]
    if (ME == 9)
        y[ID] = mine;
}

KERNEL(a_new_round_forgets_where_garbage_came_from)
{
    for (int round = 0; round < 2; round++) {
        float a[2], unset;
        if (round == 0)
            a[ME % 2] = unset;
        else
            y[ID] = a[ME % 2]; // uninitialized: reads a[
    }
}

KERNEL(garbage_into_a_buffer_that_was_all_set)
{
    int unset;
    if (ID == 0)
        zeros[3] = unset; // uninitialized: ends up in zeros[3]
}

KERNEL(an_exchange_sets_a_word)
{
    __shared__ int s[64];
    atomicExch(&s[ME], 1);
    y[ID] = s[ME];
}

KERNEL(a_swap_stores_garbage)
{
    __shared__ int s[64];
    int unset;
    s[ME] = 0;
    atomicCAS(&s[ME], 0, unset); // uninitialized: reads unset
    y[ID] = s[ME];
}

KERNEL(an_atomic_returns_garbage)
{
    __shared__ int s[64];
    y[ID] = atomicExch(&s[ME], 1); // uninitialized: reads s[0]
}

KERNEL(garbage_votes_at_a_barrier)
{
    int vote;
    if (ME != 3 && ME != 5)
        vote = 1;
    y[ID] = __syncthreads_count(vote); // uninitialized: thread 3 of
}

KERNEL(garbage_votes_in_a_ballot)
{
    int vote;
    if (ME != 3 && ME != 5)
        vote = 1;
    y[ID] = __ballot_sync(~0u, vote); // uninitialized: thread 3 of
}

KERNEL(garbage_chooses_a_lane)
{
    int unset;
    y[ID] = __shfl_sync(~0u, 1.0f, unset); // uninitialized: reads unset
}

KERNEL(an_overflowed_lane_does_not_clean_a_value)
{
    float unset;
    y[ID] = __shfl_sync(~0u, unset, n * 30000000); // uninitialized: reads unset
}

struct Fields {
    unsigned low : 3;
    int middle : 5;
    unsigned high : 10;
};

KERNEL(a_bit_field_beside_one_that_is_set)
{
    Fields f;
    f.low = 1;
    y[blockIdx.x * 64 + threadIdx.x] = f.middle; // uninitialized: reads f
}

KERNEL(bit_fields_that_are_set_with_padding_left_over)
{
    Fields f, *out = (Fields *)y + blockIdx.x * 64 + threadIdx.x;
    f.middle = -2;
    f.high = n;
    Fields copy = f;
    if (copy.middle != -2 || copy.high != 100)
        __trap();
    if (threadIdx.x % 2)
        *out = copy;
    out->low = 1;
    if (threadIdx.x % 2 && out->high + out->low != 101)
        __trap();
}

KERNEL(garbage_packed_into_a_word)
{
    __shared__ unsigned bytes[64];
    zeros[0] = (bytes[threadIdx.x] & 0xff) | 0x100; // uninitialized: reads bytes[
}

KERNEL(a_word_that_is_set_a_byte_at_a_time)
{
    unsigned word;
    word = (word & 0xffff0000) | n;
    if ((word & 0xffff) != 100)
        __trap();
    word = (word & 0xffff) | n << 16;
    y[blockIdx.x * 64 + threadIdx.x] = word;
}

KERNEL(bits_left_over_go_into_a_buffer_that_was_all_set)
{
    if (ID == 0)
        zeros[0] = (((unsigned *)y)[0] & 0xff00) | 1;
}
