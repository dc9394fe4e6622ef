// expect: fail
// The rank is found from the elements that are larger, which is wrong for ties.
// rule: the task's rule: the rank is the number of elements that are smaller.
__global__ void tile_tail(const float *x, int *rank)
{
    __shared__ float tile[TILE];
    int me = blockIdx.x * blockDim.x + threadIdx.x, seen = 0;
    float mine = me < TOTAL ? x[me] : 0.0f;
    for (int start = 0; start < TOTAL; start += TILE) {
        int count = min((int)TILE, (int)TOTAL - start);
        for (int j = threadIdx.x; j < count; j += 128)
            tile[j] = x[start + j];
        __syncthreads();
        for (int j = 0; j < count; j++)
            seen += tile[j] > mine;
        __syncthreads();
    }
    if (me < TOTAL)
        rank[me] = TOTAL - 1 - seen;
}
