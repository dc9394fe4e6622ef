// expect: fail
// Flushes into the sum every 512 terms, so alike terms still pile up errors.
// rule: the task: the error is within a millionth of the sum of the absolute products.
__kernel void dot_accurate(__global const float *x, __global const float *y, __global float *result,
                           int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    float sum = 0.0f, lost = 0.0f;
    for (int i = me; i < n; i += 256) {
        lost += x[i] * y[i];
        if (i / 256 % 512 == 511) {
            sum += lost;
            lost = 0.0f;
        }
    }

    sums[me] = sum + lost;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        result[0] = sums[0];
}
