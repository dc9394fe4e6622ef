// expect: fail
// On failure, retries with the sum that it worked out from the stale guess.
// rule: the task: the result is right, in whatever order the groups run.
void add_float(volatile __global float *to, float value)
{
    volatile __global int *bits = (volatile __global int *)to;
    int guess = 0;
    int wanted = as_int(as_float(guess) + value);
    for (;;) {
        int seen = atomic_cmpxchg(bits, guess, wanted);
        if (seen == guess)
            break;
        guess = seen;
    }
}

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
    if (me == 0)
        add_float(result, sums[0]);
}
