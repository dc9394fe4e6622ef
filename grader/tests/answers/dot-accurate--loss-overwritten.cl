// expect: fail
// Each loss overwrites the one before, and only the last is added.
// rule: the task: the error is at most a millionth of the sum of the absolute products.
__kernel void dot_accurate(__global const float *x, __global const float *y, __global float *result,
                           int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    float sum = 0.0f, lost = 0.0f;
    for (int i = me; i < n; i += 256) {
        float term = x[i] * y[i];
        float next = sum + term;
        lost = term - (next - sum);
        sum = next;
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
