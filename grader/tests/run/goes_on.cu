// Each mistake leaves the launch running, so the right kernel at the end gives its result.
#include <cstdio>

__global__ void count(int *n)
{
    *n += 1; /* always: race */
}

__global__ void branch(const int *in, int *out)
{
    out[threadIdx.x] = 0;
    if (in[threadIdx.x] > 0) /* always: uninitialized */
        out[threadIdx.x] = 1;
}

__global__ void divide(int *out, int by)
{
    out[threadIdx.x] = 1 / by; /* always: division-by-zero */
}

__global__ void produce(const float *in, float *out)
{
    out[threadIdx.x] = 2 * in[threadIdx.x]; /* always: uninitialized */
}

__global__ void consume(const float *in, float *out)
{
    out[threadIdx.x] = in[threadIdx.x] + 1;
}

__global__ void warmUp(float *v)
{
    v[threadIdx.x] += 1; /* warns: uninitialized */
}

__global__ void forgetBarrier(int *out)
{
    __shared__ int tile[64];
    tile[threadIdx.x] = 1;
    out[threadIdx.x] = tile[63 - threadIdx.x]; /* always: race */
}

__global__ void right(int *n)
{
    atomicAdd(n, 1);
}

int main()
{
    int *n, *unset, *out, ints[64];
    float *a, *b, *c, *scratch, floats[32] = {};
    cudaMalloc(&n, sizeof *n);
    cudaMalloc(&unset, sizeof ints);
    cudaMalloc(&out, sizeof ints);
    cudaMalloc(&a, sizeof floats);
    cudaMalloc(&b, sizeof floats);
    cudaMalloc(&c, sizeof floats);
    cudaMalloc(&scratch, sizeof floats);
    cudaMemset(n, 0, sizeof *n);
    cudaMemset(c, 0, sizeof floats);

    count<<<4, 64>>>(n);
    branch<<<1, 64>>>(unset, out);
    divide<<<1, 64>>>(out, 0);
    forgetBarrier<<<1, 64>>>(out);
    cudaMemcpy(ints, out, sizeof ints, cudaMemcpyDeviceToHost);
    warmUp<<<1, 32>>>(scratch);

    cudaMemcpy(a, floats, 32, cudaMemcpyHostToDevice);
    produce<<<1, 32>>>(a, b);
    consume<<<1, 32>>>(b, c);
    cudaMemcpy(floats, c, sizeof floats, cudaMemcpyDeviceToHost);

    cudaMemset(n, 0, sizeof *n);
    right<<<4, 64>>>(n);
    cudaMemcpy(ints, n, sizeof *n, cudaMemcpyDeviceToHost);
    printf("%d %s\n", ints[0], cudaGetErrorName(cudaDeviceReset()));
}
