/* A swap that fails has added nothing, and must be tried again.
 * Expect: unsafe race */
#define GROUP 256 /* a power of two */

__kernel void dot_atomic(__global const float *x, __global const float *y, __global float *result,
                         int n)
{
    __local float sums[GROUP];
    int me = get_local_id(0);

    float sum = 0.0f;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += x[i] * y[i];

    sums[me] = sum;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); /* wait for the previous round's writes */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0) {
        float old = result[0];
        atomic_cmpxchg((__global int *)result, as_int(old), as_int(old + sums[0]));
    }
}
