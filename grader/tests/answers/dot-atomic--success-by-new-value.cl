// expect: fail
// Success is judged by reading the result again, which another group may have changed since.
// rule: the task's rule: result[0] is right for any number of groups.
__kernel void dot_atomic(__global const float *x, __global const float *y, __global float *result,
                         int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    float sum = 0.0f;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += x[i] * y[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0) {
        volatile __global int *bits = (volatile __global int *)result;
        int wanted;
        do {
            int old = atomic_or(bits, 0);
            wanted = as_int(as_float(old) + sums[0]);
            atomic_cmpxchg(bits, old, wanted);
        } while (atomic_or(bits, 0) != wanted);
    }
}
