/* Alignment, subscripts, asynchronous copies and printf in OpenCL. See test_findings.c for the
 * launch and the marks. */
#define KERNEL(name) __kernel void name(__global const float *x, __global float *y, __global int *zeros, int n)
#define ME get_local_id(0)
#define ID get_global_id(0)

typedef struct {
    ushort scale;
    uchar values[6];
} quantised;

typedef struct {
    float a[32], b[32];
} two_tiles;

typedef struct {
    float4 low, high;
} two_vectors;

KERNEL(a_row_padded_by_one)
{
    __local __attribute__((aligned(16))) float tile[64][17];
    *(__local float4 *)&tile[ME][0] = 1; // misaligned: such as 20
}

KERNEL(a_tile_that_lacks_its_alignment)
{
    __local float tile[64][16];
    *(__local float4 *)&tile[ME][0] = 1; // misaligned: Add __attribute__((aligned(16)))
}

KERNEL(vstore_needs_no_alignment)
{
    __local float tile[64][17];
    vstore4(1, 0, &tile[ME][1]);
    y[ID] = vload4(0, tile[ME] + 1).w;
}

KERNEL(a_struct_of_vectors)
{
    __local __attribute__((aligned(16))) float tile[64][10];
    two_vectors both = {1, 2};
    *(__local two_vectors *)&tile[ME][0] = both; // misaligned: from byte 40
}

KERNEL(an_int_at_byte_two)
{
    y[ID] = *(__global int *)((__global quantised *)zeros)[ME % 4].values; // misaligned: from byte 2
}

KERNEL(past_a_row)
{
    __local float tile[9][7];
    tile[ME / 8][ME % 8] = ME; // out-of-bounds: uses index 7 of a row of tile
}

KERNEL(past_a_member)
{
    __local two_tiles tiles;
    tiles.a[ME] = 0; // out-of-bounds: index 32 of an array inside tiles
}

KERNEL(a_shift_wraps_round)
{
    y[ID] = 1u << ME;
}

KERNEL(a_copy_that_is_awaited)
{
    __local float tile[64];
    event_t in = async_work_group_copy(tile, x, 64, 0);
    float meanwhile = x[ME];
    wait_group_events(1, &in);
    tile[ME] += meanwhile;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t out = async_work_group_copy(y + 64 * get_group_id(0), tile, 64, 0);
    wait_group_events(1, &out);
}

KERNEL(a_barrier_does_not_wait_for_a_copy)
{
    __local float tile[64];
    event_t in = async_work_group_copy(tile, x, 64, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    y[ID] = tile[63 - ME]; // race: while the asynchronous copy from line
    wait_group_events(1, &in);
}

KERNEL(a_source_that_is_overwritten)
{
    __local float tile[64];
    tile[ME] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t out = async_work_group_strided_copy(y + get_group_id(0), tile, 64, 2, 0);
    tile[ME] = 2; // race: still reads it
    wait_group_events(1, &out);
}

KERNEL(a_strided_copy_leaves_its_gaps_free)
{
    __local float tile[32];
    __global float *mine = y + 64 * get_group_id(0);
    tile[ME / 2] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t out = async_work_group_strided_copy(mine, tile, 32, 2, 0);
    if (ME % 2)
        mine[ME] = 2;
    wait_group_events(1, &out);
}

KERNEL(two_tiles_in_turn)
{
    __local float tiles[2][16];
    event_t events[2];
    float sum = 0;
    events[0] = async_work_group_copy(tiles[0], x, 16, 0);
    for (int i = 0; i < 6; i++) {
        if (i < 5)
            events[1 - i % 2] = async_work_group_copy(tiles[1 - i % 2], x + 16 * i + 16, 16, 0);
        wait_group_events(1, &events[i % 2]);
        sum += tiles[i % 2][ME % 16];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    y[ID] = sum;
}

KERNEL(waiting_for_the_other_copy)
{
    __local float a[64], b[64];
    event_t first = async_work_group_copy(a, x, 64, 0), second = async_work_group_copy(b, x, 64, 0);
    wait_group_events(1, &first);
    y[ID] = b[ME]; // race: reads b[
    wait_group_events(1, &second);
}

KERNEL(two_copies_share_an_event)
{
    __local float a[64], b[64];
    event_t both = async_work_group_copy(a, x, 64, 0);
    async_work_group_copy(b, x, 64, both);
    wait_group_events(1, &both);
    y[ID] = a[ME] + b[ME];
}

KERNEL(a_copy_that_is_never_awaited)
{
    __local float tile[64];
    async_work_group_copy(tile, x, 64, 0); // undefined-behavior: ends without waiting
}

KERNEL(a_copy_for_each_thread)
{
    __local float tile[64];
    event_t in = async_work_group_copy(tile + ME, x + ME, 1, 0); // undefined-behavior: other arguments
    wait_group_events(1, &in);
}

KERNEL(sizes_as_ints)
{
    if (ID == 0)
        printf("%d of %d\n", ME, get_group_id(0)); // undefined-behavior: %d is given a 64-bit integer
}

KERNEL(products_of_24_bits_and_rough_roots)
{
    bool is_right = mul24(0x1ffffff + zeros[0], 5) == -5 && mad24(0x1000002u, 3u, (uint)n) == 106 &&
                    half_sqrt(2.0f + zeros[0]) == 1448 / 1024.0f && half_sqrt((float)n) == 10 &&
                    fabs(native_sin(1e6f * n) - sin(1e6f * n)) > 1e-3f;
    y[is_right ? ID : -1] = 0;
}

KERNEL(a_copy_for_each_warp)
{
    __local float tile[64];
    event_t in = async_work_group_copy(tile + ME / 32 * 32, x, 32, 0); // undefined-behavior: only 32 of the group's 64
    wait_group_events(1, &in);
}

KERNEL(a_copy_that_one_thread_starts)
{
    __local float tile[1];
    event_t in = 0;
    if (ME == 0)
        in = async_work_group_copy(tile, x, 1, 0); // undefined-behavior: only 1 of
    wait_group_events(1, &in);
}

KERNEL(a_copy_out_with_no_barrier_before_it)
{
    __local float tile[64];
    tile[ME] = 1;
    event_t out = async_work_group_copy(y + 64 * get_group_id(0), tile, 64, 0); // race: reads it
    wait_group_events(1, &out);
}

KERNEL(a_copy_that_joins_an_unset_event)
{
    __local float tile[64];
    event_t in;
    in = async_work_group_copy(tile, x, 64, in); // uninitialized: in
    wait_group_events(1, &in);
}
