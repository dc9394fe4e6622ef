/* blockDim is the size of a block, not its number.
 * Expect: wrong mismatch */
__global__ void hello(void)
{
    int thread = threadIdx.x;
    int group = blockDim.x;
    printf("Hello from thread %d of group %d\n", thread, group);
}
