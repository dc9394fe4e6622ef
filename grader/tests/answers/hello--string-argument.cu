// expect: pass
// Prints the words through %s and the numbers through %u.
__global__ void hello(void)
{
    int thread = threadIdx.x;
    int group = blockIdx.x;
    printf("%s %u of %s %u%c", "Hello from thread", (unsigned)thread, "group", (unsigned)group,
           '\n');
}
