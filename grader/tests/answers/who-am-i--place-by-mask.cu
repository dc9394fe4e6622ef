// expect: fail
// The mask is a remainder only when the block size is a power of two.
// rule: the task: any number of groups and threads.
__global__ void who_am_i(int *group, int *place, int *after)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    group[i] = i / blockDim.x;
    place[i] = i & (blockDim.x - 1);
    after[i] = gridDim.x * blockDim.x - 1 - i;
}
