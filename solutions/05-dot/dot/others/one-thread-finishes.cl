/* The second kernel has one thread: the long input is still shared among many groups. */
#define GROUP 256

__kernel void by_group(__global const float *x, __global const float *y, __global float *partial,
                       int n)
{
    __local float sums[GROUP];
    int me = get_local_id(0), i = get_global_id(0);
    sums[me] = i < n ? x[i] * y[i] : 0.0f;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); /* wait for the previous round's writes */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}

__kernel void finish(__global const float *partial, __global float *result, int count)
{
    result[0] = 0.0f;
    for (int i = 0; i < count; i++)
        result[0] += partial[i];
}
