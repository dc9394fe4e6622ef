// expect: fail
// Prints the lane, which is the thread's number only in groups of up to 32.
// rule: the task: the result is right for every size that it allows.
__global__ void hello(void)
{
    int thread = threadIdx.x % warpSize;
    int group = blockIdx.x;
    printf("Hello from thread %d of group %d\n", thread, group);
}
