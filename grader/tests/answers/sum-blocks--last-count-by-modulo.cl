// expect: fail
// The last group's count is n % 256, which is 0 when that group is full.
// rule: the task's rule: partial is right for any n from 1 up.
__kernel void sum_blocks(__global const float *x, __global float *partial, int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    int count = get_group_id(0) == get_num_groups(0) - 1 ? n % 256 : 256;
    float sum = me < count ? x[get_global_id(0)] : 0.0f;
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}
