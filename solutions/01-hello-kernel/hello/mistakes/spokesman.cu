/* One thread of each block prints for all of it.
 * Expect: wrong rule */
__global__ void hello(void)
{
    if (threadIdx.x == 0)
        for (int thread = 0; thread < blockDim.x; thread++)
            printf("Hello from thread %d of group %d\n", thread, blockIdx.x);
}
