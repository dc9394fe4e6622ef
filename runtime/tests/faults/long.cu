/* Kernels that take millions of instructions, or pass a limit of the checker's bookkeeping.
 * See test_findings.c; these run once, as one group, and are not costed. */
#include <assert.h>
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(a_stride_that_stays_at_zero)
{
    for (unsigned stride = 32; stride >= 0; stride /= 2) // timeout: can never leave
        ;
}

KERNEL(a_counter_in_a_register)
{
    for (int i = 0; ME == 0 && i < 300000; i++)
        ;
}

KERNEL(a_counter_in_memory)
{
    __shared__ char bits[18];
    if (ME > 0)
        return;
    for (int i = 0; i < 18; i++)
        bits[i] = 0;
    while (!bits[16]) {
        int i = 0;
        while (bits[i])
            bits[i++] = 0;
        bits[i] = 1;
    }
}

KERNEL(a_counter_in_the_second_warp)
{
    for (int i = 0; !__syncthreads_or(ME == 32 && ++i > 60000);)
        ;
}

KERNEL(a_counter_in_the_first_warp)
{
    for (int i = 0; !__syncthreads_or(ME == 0 && ++i > 60000);)
        ;
}

KERNEL(more_unset_reads_than_are_told_apart)
{
    __shared__ float s[64];
    for (int i = 0; i < 2100; i++)
        float unused = s[ME];
    __syncthreads();
    y[ID] = s[ME]; // uninitialized: reads s[
}

KERNEL(more_garbage_than_is_traced)
{
    float many[1100], unset;
    for (int i = 0; i < 1100; i++)
        many[i] = unset;
    if (ME == 63)
        y[ID] = many[1099]; // uninitialized: reads many[1099]
}

KERNEL(traced_garbage_stays_up_to_date)
{
    float many[1100], unset, other;
    for (int i = 0; i < 1100; i++)
        many[i] = unset;
    __syncthreads();
    many[0] = other; // uninitialized: reads other
    y[ID] = many[0];
}

KERNEL(more_fences_than_are_kept) // unsupported: millions of fences
{
    for (int i = 0; i < 66000; i++)
        __threadfence();
}

KERNEL(set_bits_count_after_many_unset_reads)
{
    __shared__ float s[64];
    for (int i = 0; i < 2100; i++)
        float unused = s[ME];
    __syncthreads();
    unsigned word;
    word = (word & 0xffff0000) | n;
    y[ID] = word << 16;
}

KERNEL(an_atomic_that_nobody_heeds_is_no_wait)
{
    while (n > 0) // timeout: !what it waits for
        atomicAdd(zeros, 0);
}
