/* It steps by one block's threads, so several threads add to one element.
 * Expect: unsafe race */
__global__ void add_two(float *x, long long n)
{
    long long stride = (long long)blockDim.x;
    for (long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        x[i] += 2.0f; /* <- here */
}
