// expect: fail
// The offer is built from one read and checked against a later one.
// rule: the task: no race.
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
        volatile __global int *p = (volatile __global int *)result;
        int old, next;
        do {
            next = as_int(as_float(atomic_or(p, 0)) + sums[0]);
            old = atomic_or(p, 0);
        } while (atomic_cmpxchg(p, old, next) != old);
    }
}
