/* Adds with atomics, but only to its own element, so no group depends on another. */
__global__ void any_order(const int *length, int *start)
{
    start[blockIdx.x] = 0;
    for (int song = 0; song < blockIdx.x; song++)
        atomicAdd(&start[blockIdx.x], length[song]);
}
