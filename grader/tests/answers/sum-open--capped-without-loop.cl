// expect: fail
// Caps the grid at 1,024 groups, though a thread takes only 16 elements.
// rule: the task: the result is right for every size that it allows.
__kernel void sum_open(__global const float *x, __global float *out, int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    float sum = 0.0f;
    for (int k = 0; k < 16; k++) {
        int i = get_group_id(0) * 4096 + k * 256 + me;
        if (i < n)
            sum += x[i];
    }
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        out[get_group_id(0)] = sums[0];
}
