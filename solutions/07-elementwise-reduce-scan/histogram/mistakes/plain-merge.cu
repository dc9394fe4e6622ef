/* The blocks add to the bins without atomics.
 * Expect: unsafe race */
#define BINS 256
#define SLICE 4096

__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned int counts[BINS];
    int me = threadIdx.x;
    int first = blockIdx.x * SLICE;

    counts[me] = 0;
    __syncthreads();
    for (int step = 0; step < SLICE; step += BINS) {
        int i = first + step + me;
        if (i < n)
            atomicAdd(&counts[x[i]], 1u);
    }
    __syncthreads();
    bins[me] += counts[me]; /* <- here */
}
