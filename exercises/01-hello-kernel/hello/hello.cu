/* Say hello, in CUDA. For OpenCL instead, edit hello.cl.
 *
 * This function is a kernel: many threads run it at once, in equal blocks. Make each of them
 * print its number within its block, and its block's number: "Hello from thread 2 of group 1".
 * New to all this? Read chapters/01-hello-kernel/README.md.
 *
 * Graded: every thread prints its own line, once; the lines may come in any order.
 * Check:  make check EX=hello
 * Stuck?  make hint EX=hello */
__global__ void hello(void)
{
    int thread = 0; /* TODO: this thread's number within its block */
    int group = 0;  /* TODO: the number of that block */
    printf("Hello from thread %d of group %d\n", thread, group);
}
