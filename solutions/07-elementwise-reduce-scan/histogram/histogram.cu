/* A histogram of bytes, with private counts for each block.
 *
 * Result:  bins[v] grows by the number of times that v occurs in x.
 * Launch:  a block of BINS threads for each SLICE bytes.
 * Cost:    the many atomics stay in shared memory; a block makes only one global atomic
 *          for each bin. */
#define BINS 256
#define SLICE 4096

__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned int counts[BINS];
    int me = threadIdx.x;
    int first = blockIdx.x * SLICE;

    counts[me] = 0;
    __syncthreads(); /* every count is zero before any is raised */
    for (int step = 0; step < SLICE; step += BINS) {
        int i = first + step + me; /* neighbours read neighbouring bytes */
        if (i < n)
            atomicAdd(&counts[x[i]], 1u);
    }
    __syncthreads(); /* the counts are final */
    atomicAdd(&bins[me], counts[me]);
}
