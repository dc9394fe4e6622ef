// expect: fail
// Waits for the block before it through a flag.
// rule: the task: no group reads what another writes, or waits for another.
__device__ int turn;

__global__ void any_order(const int *length, int *start)
{
    int g = blockIdx.x;
    while (atomicAdd(&turn, 0) != g) {
    }
    __threadfence();
    start[g] = g ? ((volatile int *)start)[g - 1] + length[g - 1] : 0;
    __threadfence();
    atomicExch(&turn, (g + 1) % gridDim.x);
}
