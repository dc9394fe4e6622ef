/* threadIdx starts again in every block, so all blocks write the same few elements.
 * Expect: unsafe race */
__global__ void who_am_i(int *group, int *place, int *after)
{
    int i = threadIdx.x;
    int total = gridDim.x * blockDim.x;

    group[i] = blockIdx.x; /* <- here */
    place[i] = threadIdx.x;
    after[i] = total - 1 - i;
}
