// A right program that comes close to each warning, and gets none.
#include <cassert>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <new>

struct Padded {
    char tag;
    double value;
};

__global__ void keepEven(int *list, int *count)
{
    if (threadIdx.x % 2 == 0)
        list[atomicAdd(count, 1)] = threadIdx.x;
}

__global__ void fillStructs(Padded *p)
{
    p[threadIdx.x].tag = 1;
    p[threadIdx.x].value = 2;
}

__global__ void takeTurns(float *out)
{
    extern __shared__ float values[];
    extern __shared__ int keys[];
    values[threadIdx.x] = 1;
    keys[32 + threadIdx.x] = 2;
    __syncthreads();
    float sum = values[31 - threadIdx.x] + keys[63 - threadIdx.x];
    __syncthreads();
    keys[threadIdx.x] = 3;
    __syncthreads();
    float root = sqrtf(-sum);
    out[threadIdx.x] = isnan(root) ? sum + keys[31 - threadIdx.x] : root;
}

__global__ void tick(int *n)
{
    atomicAdd_system(n, 1);
}

__global__ void greet()
{
    printf("hello\n");
}

static double now()
{
    return std::chrono::steady_clock::now().time_since_epoch().count();
}

struct Source {
    __device__ virtual int value()
    {
        return 3;
    }
};

__device__ int twice(int n)
{
    return 2 * n;
}
__device__ int (*chosen)(int) = twice;

__global__ void construct(void *place)
{
    new (place) Source;
}

__global__ void callBoth(int (*function)(int), Source *source)
{
    assert(function(source->value()) == 6);
}

int main()
{
    int *list, *count, *pinned, kept[64], n, sum = 0;
    float *out, floats[32];
    Padded *padded, structs[4], copies[4];
    cudaMalloc(&list, sizeof kept);
    cudaMalloc(&count, sizeof n);
    cudaMalloc(&out, sizeof floats);
    cudaMalloc(&padded, sizeof structs);
    cudaMallocHost(&pinned, 64);

    cudaMemcpy(floats, out, sizeof floats, cudaMemcpyDeviceToHost); // only to time a copy
    cudaMemset(out, 0.0f, sizeof floats);
    cudaMemset(out, 0x7f7f7f7f, sizeof floats);
    cudaMemset(out, 0xffffffff, sizeof floats);
    cudaMemset(count, 0u, sizeof n);

    double start = now();
    keepEven<<<1, 64>>>(list, count);
    double queued = now();
    cudaDeviceSynchronize();
    double done = now();
    cudaMemcpy(&n, count, sizeof n, cudaMemcpyDeviceToHost);
    cudaMemcpy(kept, list, sizeof kept, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++)
        sum += kept[i];
    memset(kept, 0, sizeof kept);
    sum += kept[40 + n % 2];

    fillStructs<<<1, 4>>>(padded);
    cudaMemcpy(structs, padded, sizeof structs, cudaMemcpyDeviceToHost);
    memcpy(copies, structs, sizeof structs);
    takeTurns<<<1, 32, 256>>>(out);
    cudaMemcpy(floats, out, sizeof floats, cudaMemcpyDeviceToHost);

    cudaMemcpyAsync(pinned + 1, count, sizeof n, cudaMemcpyDeviceToHost, cudaStreamPerThread);
    cudaMemcpyAsync(pinned + 4, count, sizeof n, cudaMemcpyDeviceToHost, cudaStreamPerThread);
    pinned[0] = pinned[2] = pinned[5] = 1; // the copies' neighbours
    tick<<<1, 32>>>(pinned + 2);
    __atomic_fetch_add(pinned + 2, 1, __ATOMIC_RELAXED);
    int (*function)(int);
    cudaMemcpyFromSymbol(&function, chosen, sizeof function);
    construct<<<1, 1>>>(list);
    callBoth<<<1, 1>>>(function, (Source *)list);
    greet<<<1, 1>>>();
    cudaStreamSynchronize(0);
    printf("%d %d %g %g %d\n", sum, pinned[1] + pinned[4], floats[0], copies[3].value,
           start <= queued && queued <= done);
    cudaDeviceReset();
}
