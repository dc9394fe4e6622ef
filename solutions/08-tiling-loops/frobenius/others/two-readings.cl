/* Each thread reads its elements twice: first for the largest, by which it scales the squares. */
#define GROUP 256
#define GROUPS 8

__kernel void sum_squares(__global const float *x, __global float *partial)
{
    __local float sums[GROUP];
    int me = get_local_id(0);
    float largest = 0.0f, sum = 0.0f;
    for (int i = get_global_id(0); i < TOTAL; i += GROUPS * GROUP)
        largest = fmax(largest, fabs(x[i]));
    int shift = largest > 0.0f ? ilogb(largest) : 0;
    for (int i = get_global_id(0); i < TOTAL; i += GROUPS * GROUP) {
        float scaled = ldexp(x[i], -shift);
        sum += scaled * scaled;
    }
    sums[me] = ldexp(sum, 2 * shift);
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); /* the last round's sums are written */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}

__kernel void divide(__global const float *x, __global const float *partial, __global float *y)
{
    float squares = 0.0f;
    for (int g = 0; g < GROUPS; g++)
        squares += partial[g];
    int i = get_global_id(0);
    if (i < TOTAL)
        y[i] = squares > 0.0f ? x[i] / sqrt(squares) : 0.0f;
}
