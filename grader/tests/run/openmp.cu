// Each of the host's threads launches in its own stream.
#include <cstdio>
#include <omp.h>

__global__ void set(int *to, int value)
{
    *to = value;
}

int main()
{
    int *values, sum = 0;
    cudaMalloc(&values, 4 * sizeof *values);
#pragma omp parallel num_threads(4) reduction(+ : sum)
    {
        int me = omp_get_thread_num();
        set<<<1, 1, 0, cudaStreamPerThread>>>(values + me, me + 1);
        cudaMemcpyAsync(&sum, values + me, sizeof sum, cudaMemcpyDefault, cudaStreamPerThread);
        cudaStreamSynchronize(cudaStreamPerThread);
    }
    double start = omp_get_wtime();
    set<<<1, 1>>>(values, 0);
    printf("%d %d\n", sum, omp_get_wtime() >= start); /* warns: early-time */
    cudaFree(values);
}
