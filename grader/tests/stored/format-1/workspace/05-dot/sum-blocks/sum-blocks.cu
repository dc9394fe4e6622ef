/* One thread of each group does all its adding, in double precision. */
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    if (threadIdx.x != 255)
        return;
    double sum = 0;
    for (int i = blockIdx.x * 256, left = 256; left > 0 && i < n; i++, left--)
        sum += x[i];
    partial[blockIdx.x] = sum;
}
