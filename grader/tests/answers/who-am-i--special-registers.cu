// expect: pass
// Reads the special registers with inline PTX.
__global__ void who_am_i(int *group, int *place, int *after)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int total = gridDim.x * blockDim.x;
    int block, thread;
    asm("mov.u32 %0, %%ctaid.x;" : "=r"(block));
    asm("mov.u32 %0, %%tid.x;" : "=r"(thread));
    group[i] = block;
    place[i] = thread;
    after[i] = total - 1 - i;
}
