/* Each thread takes a run of neighbours, so no access is coalesced.
 * Expect: pass slow */
#define GROUP 256 /* threads in a block */
#define EPSILON 1e-5f

__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x;
    x += (size_t)blockIdx.x * TOTAL;
    y += (size_t)blockIdx.x * TOTAL;

    float sum = 0.0f;
    int share = (TOTAL + GROUP - 1) / GROUP;
    for (int i = me * share; i < min(TOTAL, (me + 1) * share); i++)
        sum += x[i] * x[i];

    sums[me] = sum;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* the last round's sums are written */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    __syncthreads(); /* everyone needs the total */
    float scale = rsqrtf(sums[0] / TOTAL + EPSILON);

    for (int i = me * share; i < min(TOTAL, (me + 1) * share); i++)
        y[i] = x[i] * scale * weight[i];
}
