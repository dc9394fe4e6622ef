/* gridDim counts blocks, not threads.
 * Expect: wrong mismatch */
__global__ void who_am_i(int *group, int *place, int *after)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int total = gridDim.x;

    group[i] = blockIdx.x;
    place[i] = threadIdx.x;
    after[i] = total - 1 - i;
}
