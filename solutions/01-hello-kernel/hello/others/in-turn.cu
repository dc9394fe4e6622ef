/* The threads of a block take turns, so that its lines come in order. */
#include <stdio.h>

__global__ void hello()
{
    for (int turn = 0; turn < blockDim.x; turn++) {
        if (turn == threadIdx.x)
            printf("Hello from thread %d of group %d\n", turn, blockIdx.x);
        __syncthreads();
    }
}
