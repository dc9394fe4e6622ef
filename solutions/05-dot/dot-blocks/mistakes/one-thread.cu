/* Right, but 255 threads of each block stand idle.
 * Expect: pass slow */
#define GROUP 256 /* a power of two */

__global__ void dot_blocks(const float *x, const float *y, float *partial, int n)
{
    if (threadIdx.x > 0)
        return;
    float sum = 0.0f;
    for (int start = blockIdx.x * GROUP; start < n; start += gridDim.x * GROUP)
        for (int i = start; i < start + GROUP && i < n; i++)
            sum += x[i] * y[i];
    partial[blockIdx.x] = sum;
}
