// expect: fail
// atomicInc is given 255 as its limit, so a count wraps to 0 there.
// rule: CUDA programming guide, Atomic Functions: atomicInc wraps at its second argument.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned counts[256];
    int me = threadIdx.x, first = blockIdx.x * 4096, end = min(first + 4096, n);
    counts[me] = 0;
    __syncthreads();
    for (int i = first + me; i < end; i += 256)
        atomicInc(&counts[x[i]], 255u);
    __syncthreads();
    atomicAdd(&bins[me], counts[me]);
}
