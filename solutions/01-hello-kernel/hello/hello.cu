/* Say hello.
 *
 * Result:  one line from each thread, in no particular order.
 * Launch:  any number of blocks, of any size. */
__global__ void hello(void)
{
    int thread = threadIdx.x;
    int group = blockIdx.x;
    printf("Hello from thread %d of group %d\n", thread, group);
}
