/* Garbage that outlives a group or a launch. See test_garbage.c. */
#define KERNEL(name) __global__ void name(int *y, int *z, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(spoil)
{
    int first;
    y[n] = first;
}

KERNEL(spoil_downwards)
{
    int first, second;
    y[5] = first;
    y[2] = second;
}

KERNEL(spoil_and_mend)
{
    int second;
    y[n] = second;
    y[n] = 1;
}

KERNEL(spoil_three_and_mend_one)
{
    int first, second, third;
    y[0] = first;
    y[1] = second;
    z[0] = third;
    y[0] = 1;
}

/* Only y[n] stays garbage; with an n of -1, z[0]; with a lower one, nothing. */
KERNEL(spoil_thousands_and_mend_them)
{
    int first, second;
    for (int i = 0; i < 5000; i++)
        y[i] = i == n ? second : first;
    for (int i = 0; i < 5000; i++)
        if (i != n)
            y[i] = 1;
    if (n == -1)
        z[0] = second;
}

KERNEL(branch)
{
    if (y[n])
        z[0] = 1;
}

KERNEL(spoil_and_branch)
{
    int first;
    y[0] = first;
    if (first)
        z[0] = 1;
}

KERNEL(branch_on_untraced_garbage)
{
    int many[1100], filler, second;
    for (int i = 0; i < 1100; i++)
        many[i] = filler;
    __syncthreads();
    if (ME == 0) {
        y[1] = second;
        if (y[1])
            z[0] = 1;
    }
}

KERNEL(index_by_garbage)
{
    int first;
    y[0] = blockIdx.x;
    z[first] = 1;
}

/* The first group to start takes n branches on garbage, and any other 100. */
KERNEL(guess)
{
    int first;
    for (int i = z[0]++ ? 100 : n; i > 0; i--)
        if (first)
            y[blockIdx.x] = 1;
}

KERNEL(shift_too_far_then_branch)
{
    int first;
    if (1 << n)
        z[0] = 1;
    if (first)
        z[0] = 2;
}

KERNEL(add_garbage_to_an_overflow)
{
    int first, big = n * 30000000;
    y[0] = big + first;
}

KERNEL(shift_the_garbage_out)
{
    unsigned word;
    word = (word & 0xffff0000) | n;
    y[0] = word << 16;
}

KERNEL(add_to_garbage)
{
    int first;
    y[0] = n + first;
}

/* In the next four, thread 9 of group n stores what it read from s[n * 64 + 9]. */
#define HOLD_GARBAGE(name, rounds, meanwhile)                                                      \
    KERNEL(name)                                                                                   \
    {                                                                                              \
        __shared__ int s[256];                                                                     \
        int held;                                                                                  \
        for (int i = 0; i < rounds; i++)                                                           \
            held = s[ID];                                                                          \
        meanwhile;                                                                                 \
        if (blockIdx.x == n && ME == 9)                                                            \
            y[0] = held;                                                                           \
    }

__device__ void meet(volatile int *flags)
{
    if (ME == 9) {
        flags[blockIdx.x] = 1;
        while (!flags[blockIdx.x ^ 1])
            ;
    }
}

HOLD_GARBAGE(hold, 1, )
HOLD_GARBAGE(hold_much, 1500, )
HOLD_GARBAGE(hold_across_a_wait, 1, meet(z))
HOLD_GARBAGE(hold_across_a_swap, 1, if (ME == 9) atomicCAS(z, 0, 1))

/* Each of 64 threads reads its element n times. */
__device__ int read_often(const int *from, int n)
{
    int last = 0;
    for (int i = 0; i < n; i++)
        last = from[ME];
    return last;
}

KERNEL(read_a_buffer_often)
{
    int last = read_often(y, n);
    if (ME == 9 && last)
        z[0] = 1;
}

KERNEL(read_shared_memory_often)
{
    __shared__ int s[64];
    int last = read_often(s, n);
    if (ME == 9 && last)
        z[0] = 1;
}

KERNEL(pass_a_flood_through_shared_memory)
{
    __shared__ int s[64];
    s[ME] = read_often(y, n);
    z[ME] = s[ME];
    if (ME % 32 == 0)
        z[ME] = 1;
}

KERNEL(overflow_before_a_flood)
{
    int first, second, big = n * 30000000;
    read_often(y, n);
    __syncthreads();
    if (ME == 0) {
        y[0] = first;
        y[1] = second;
        if (y[0])
            z[0] = big;
    }
}

KERNEL(write_one_each)
{
    y[ID] = 1;
}

KERNEL(touch_nothing)
{
}
