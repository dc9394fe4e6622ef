// What a GPU would show, and the simulator hides.
#include <chrono>
#include <cstdio>
#include <sys/time.h>

__global__ void fill(float *out, int first, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= first && i < n)
        out[i] = i;
}

__global__ void normalise(double *v)
{
    __shared__ float tile[32];
    double x = v[threadIdx.x];
    float unused = sqrtf(-1 - x);
    tile[threadIdx.x] = x / x; /* warns: nan */
    __syncthreads();
    v[threadIdx.x] = x > 5 ? unused : 1 + tile[31 - threadIdx.x];
}

__global__ void root(float *v)
{
    *v = sqrtf(*v); /* warns: nan */
}

__global__ void twoArrays(float *out)
{
    extern __shared__ float values[];
    extern __shared__ int keys[]; /* warns: shared-alias */
    values[threadIdx.x] = 1;
    keys[threadIdx.x] = 2;
    __syncthreads();
    out[threadIdx.x] = values[31 - threadIdx.x];
}

__global__ void greet()
{
    printf("hello\n");
}

int main()
{
    float *a, *b, *managed, host[100];
    double *d, doubles[32];
    cudaMalloc(&a, sizeof host);
    cudaMalloc(&b, sizeof host);
    cudaMalloc(&d, sizeof doubles);
    cudaMallocManaged(&managed, sizeof *managed);

    auto start = std::chrono::steady_clock::now();
    fill<<<100 / 32, 32>>>(a, 0, 100);
    auto end = std::chrono::steady_clock::now(); /* warns: early-time */
    cudaMemcpy(host, a, sizeof host, cudaMemcpyDeviceToHost); /* warns: unwritten */

    timeval before, after;
    gettimeofday(&before, NULL);
    fill<<<4, 32>>>(b, 1, 100);
    gettimeofday(&after, NULL); /* warns: early-time */
    cudaMemcpy(host, b, sizeof host, cudaMemcpyDeviceToHost); /* warns: unwritten */
    printf("%d\n", host[0] == 0 && end > start);

    cudaMemset(a, 1.0f, sizeof host); /* warns: fill-value */
    cudaMemsetAsync(a, 1000, sizeof host); /* warns: fill-value */
    twoArrays<<<1, 32, 256>>>(a);
    cudaMemset(d, 0, sizeof doubles);
    normalise<<<1, 32>>>(d);
    cudaMemcpy(doubles, d, sizeof doubles, cudaMemcpyDeviceToHost);
    *managed = -1;
    root<<<1, 1>>>(managed);

    cudaFree(a);
    cudaFree(b);
    cudaFree(d);
    cudaFree(managed);
    greet<<<1, 1>>>(); /* warns: lost-output */
}
