// expect: pass
// A union moves between the float and its bits, and the first guess is zero.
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
        union {
            int i;
            float f;
        } seen = {0}, guess, next;
        do {
            guess = seen;
            next.f = guess.f + sums[0];
            seen.i = atomic_cmpxchg(p, guess.i, next.i);
        } while (seen.i != guess.i);
    }
}
