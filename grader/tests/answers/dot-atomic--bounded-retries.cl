// expect: fail
// The compare-and-swap gives up after 64 tries, and drops the group's sum when many contend.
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
        int guess = 0;
        for (int tries = 0; tries < 64; tries++) {
            int seen = atomic_cmpxchg((volatile __global int *)result, guess,
                                      as_int(as_float(guess) + sums[0]));
            if (seen == guess)
                break;
            guess = seen;
        }
    }
}
