// expect: fail
// Prints the line in two calls, which other threads' output may come between.
// rule: CUDA programming guide, Formatted Output: each call is output by itself.
__global__ void hello(void)
{
    int thread = threadIdx.x;
    int group = blockIdx.x;
    printf("Hello from thread %d", thread);
    printf(" of group %d\n", group);
}
