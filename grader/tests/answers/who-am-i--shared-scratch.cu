// expect: fail
// Keeps the block's first id in a shared variable, with no barrier after thread 0 sets it.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
__global__ void who_am_i(int *group, int *place, int *after)
{
    __shared__ int first;
    if (threadIdx.x == 0)
        first = blockIdx.x * blockDim.x;
    int i = first + threadIdx.x;
    int total = gridDim.x * blockDim.x;
    group[i] = blockIdx.x;
    place[i] = threadIdx.x;
    after[i] = total - 1 - i;
}
