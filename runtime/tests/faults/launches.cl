/* For the tests in test_findings.c that choose their own buffers, grids and options. */
#define KERNEL(name) __kernel void name(__global const int *in, __global int *out)
#define ID get_global_id(0)

KERNEL(copy)
{
    out[ID] = in[ID];
}

KERNEL(add_up)
{
    atomic_add(out, in[ID]);
}

KERNEL(leave_early)
{
    if (ID > in[0])
        return;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[ID] = 1;
}

KERNEL(straddle)
{
    int4 four = *(__global const int4 *)(in + in[0]);
    out[ID] = four.x + four.y + four.z + four.w;
}

KERNEL(unset_tile)
{
    __local int tile[64];
    out[ID] = tile[get_local_id(0)];
}

KERNEL(divide_then_copy)
{
    int quotient = 1 / (out[ID] - 7);
    out[ID] = in[ID] + quotient;
}

KERNEL(follow_pointer)
{
    out[ID] = ((__global const int *)*(__global const ulong *)in)[ID];
}

KERNEL(two_bad_values)
{
    int unset, big = in[0] * 1000000000;
    out[big & 0x3F] = 1;
    if (unset)
        out[ID] = 1;
}

__kernel void meet_in_the_grid(__global const int *in, __global int *out)
{
    __local int much[12000]; /* so that few groups fit */
    much[get_local_id(0)] = in[0];
    if (get_local_id(0) == 0 && atomic_inc(out) > 0)
        while (atomic_add(out, 0) < 7 + (int)get_num_groups(0))
            ;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[1 + get_group_id(0)] = much[1];
}

__kernel void wait_for_the_group_before(__global const int *in, __global int *out)
{
    int group = get_group_id(0);
    while (get_local_id(0) == 0 && group > 0 && atomic_add(&out[group - 1], 0) == 7)
        ;
    if (get_local_id(0) == 0)
        atomic_inc(&out[group]);
}

__kernel void draw_tickets(__global const int *in, __global int *out)
{
    if (get_local_id(0) % 32 == 0)
        out[get_global_id(0)] = atomic_inc(&out[get_group_id(0) * 64 + 1]);
}
