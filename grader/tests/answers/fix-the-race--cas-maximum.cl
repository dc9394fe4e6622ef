// expect: pass
// Builds the maximum from compare-and-swap, and counts with atomic_sub.
__kernel void fix_the_race(__global const int *x, __global int *count, __global int *largest,
                           int limit, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int reading = x[i];
    if (reading > limit)
        atomic_sub(count, -1);
    int guess = INT_MIN;
    while (guess < reading) {
        int seen = atomic_cmpxchg(largest, guess, reading);
        if (seen == guess)
            break;
        guess = seen;
    }
}
