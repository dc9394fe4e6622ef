/* Subscripts, shifts, assumptions, restrict and printf. See test_findings.c for the launch and the
 * marks. */
#include <stdio.h>
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

struct Tiles {
    float a[32], b[32];
};
struct Message {
    int length, words[1];
};
struct OpenMessage {
    int length, words[];
};

KERNEL(past_a_row)
{
    __shared__ float tile[9][7];
    tile[ME / 8][ME % 8] = ME; // out-of-bounds: uses index 7 of a row of tile, whose length is 7
}

KERNEL(before_a_row)
{
    __shared__ float tile[9][8];
    tile[1 + ME / 8][(int)ME % 8 - 1] = 0; // out-of-bounds: uses index -1
}

KERNEL(the_first_row_as_the_whole_array)
{
    __shared__ float tile[8][8];
    tile[0][ME] = 0; // out-of-bounds: uses index 8
}

KERNEL(past_a_middle_dimension)
{
    float cube[3][2][2] = {};
    y[ID] = cube[0][ME % 3][1]; // out-of-bounds: uses index 2
}

KERNEL(past_a_row_by_a_constant)
{
    __shared__ float tile[65][4];
    tile[ME][4] = 0; // out-of-bounds: uses index 4
}

KERNEL(past_a_row_with_an_atomic)
{
    int (*rows)[2] = (int (*)[2])zeros;
    atomicAdd(&rows[0][ME % 3], 1); // out-of-bounds: uses index 2
}

KERNEL(past_a_member)
{
    __shared__ Tiles tiles;
    tiles.a[ME] = 0; // out-of-bounds: index 32 of an array inside tiles
}

KERNEL(flat_access_is_legal)
{
    __shared__ float tile[8][8];
    (&tile[0][0])[ME] = 1;
    ((float *)tile)[ME] += 1;
    float *first = tile[0];
    first[ME] += 1;
    y[ID] = *(tile[0] + ME);
}

KERNEL(a_pointer_to_a_rows_end_is_legal)
{
    float rows[2][4] = {}, sum = 0;
    for (float *p = &rows[ME % 2][0]; p < &rows[ME % 2][4]; p++)
        sum += *p;
    float *end = &rows[0][n / 25], *unused = &rows[0][ME % 8];
    y[ID] = sum + end[-1] + (ME % 8 < 4 ? *unused : 0);
}

KERNEL(a_trailing_array_has_an_open_length)
{
    y[ID] = ((Message *)zeros)->words[ME % 7] + ((OpenMessage *)zeros)->words[ME % 7];
}

KERNEL(a_shift_by_the_width)
{
    y[ID] = (1u << (ME % 33)) - 1; // undefined-behavior: shifts a 32-bit value by 32
}

KERNEL(a_shift_by_a_negative_distance)
{
    if (1ll << (n - 101)) // undefined-behavior: shifts a 64-bit value by -1
        y[ID] = 1;
}

KERNEL(a_shift_that_is_thrown_away)
{
    unsigned mask = (1u << (ME % 33)) - 1;
    if (ME % 33 == 32)
        mask = ~0u;
    y[ID] = mask + (1ull << ME) + __funnelshift_l(1, 2, ME);
}

KERNEL(a_false_assumption)
{
    __builtin_assume(ID < n); // undefined-behavior: thread 36 of block 1 assumes
}

KERNEL(a_true_assumption)
{
    if (ID < n)
        __builtin_assume(ID < 100);
}

__device__ __forceinline__ void add_to(float *__restrict__ to, const float *__restrict__ from)
{
    *to += *from;
}

KERNEL(restrict_parameters_that_stay_apart)
{
    float mine[2] = {1, 2};
    add_to(&mine[0], &mine[1]);
    add_to(&mine[1], &mine[0]);
    y[ID] = mine[1];
}

__device__ float sum_of(const float *__restrict__ a, const float *__restrict__ b)
{
    return *a + *b;
}

KERNEL(restrict_parameters_that_only_read)
{
    y[ID] = sum_of(x, x);
}

__device__ void scale(float *__restrict__ to, const float *from, int count);

KERNEL(restrict_parameters_that_meet)
{
    float mine[4] = {1, 2, 3, 4};
    scale(mine + 1, mine, 3);
}

__device__ __forceinline__ void scale(float *__restrict__ to, const float *from, int count)
{
    while (count--)
        *to++ = 2 * *from++; // undefined-behavior: writes mine[1] through to
}

KERNEL(a_size_that_moves_the_next_value)
{
    if (ID == 0)
        printf("%d %u\n", sizeof n, ID); // undefined-behavior: %d is given a 64-bit integer, as value 1
}

KERNEL(a_float_as_an_int)
{
    if (ID == 0)
        printf("%s %5d\n", "x", x[0]); // undefined-behavior: %5d is given a floating-point number, as value 2
}

KERNEL(a_missing_value)
{
    if (ID == 0)
        printf("%d\n"); // undefined-behavior: %d is given nothing
}

KERNEL(formats_that_print_what_was_meant)
{
    if (ID == 0)
        printf("%.0s%.0d%.0lu%.*f\r", "x", sizeof n - 4, sizeof n - 4, 0, x[1]);
}

KERNEL(a_constant_shift_by_the_width)
{
    const int bits = 32;
    y[ID] = n & ((1u << bits) - 1); // undefined-behavior: uses a constant that shifts
}

KERNEL(a_constant_that_saturates)
{
    int most = INFINITY;
    y[most == INT_MAX ? ID : -1] = 0;
}

KERNEL(a_false_alignment)
{
    y[ID] = *(const float *)__builtin_assume_aligned(x + ME % 2, 8); // undefined-behavior: thread 1 of
}

KERNEL(a_true_alignment)
{
    y[ID] = *(const float *)__builtin_assume_aligned(x + 4, 16) +
            *(const float *)__builtin_assume_aligned(x + 1, 16, 4);
}

KERNEL(a_returned_array)
{
    auto make = [] {
        float mine[2] = {1, 2};
        return &mine[0]; // undefined-behavior: ends with its function
    };
    y[ID] = make()[ME % 2];
}

KERNEL(an_atomic_on_a_private_counter)
{
    int count = 0;
    atomicAdd(&count, 1); // undefined-behavior: declare it __shared__
}

KERNEL(an_unsigned_shift_right_too_far)
{
    y[ID] = ME >> n; // undefined-behavior: shifts a 32-bit value by 100
}

KERNEL(a_signed_shift_right_too_far)
{
    y[ID] = n >> n; // undefined-behavior: shifts a 32-bit value by 100
}

KERNEL(a_wide_shift_that_is_too_far_from_the_second_lane_on)
{
    y[ID] = 1ull << (63 + ME); // undefined-behavior: shifts a 64-bit value by 64
}

KERNEL(a_shift_by_more_than_an_int_holds)
{
    y[ID] = 1ull << ((long long)n << 32); // undefined-behavior: value by 429496729600
}
