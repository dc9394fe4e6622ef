// The host, or another stream, does not wait.
#include <cstdio>
#include <cstring>

__managed__ int total;

__global__ void fill(int *p)
{
    p[threadIdx.x] = 1;
}

__global__ void setTotal()
{
    total = 1;
}

int main(int argc, char **)
{
    const cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
    static int registered[8];
    int *d, *pinned, *managed, ordinary[8] = {};
    volatile int seen;
    cudaStream_t stream;
    cudaMalloc(&d, 1 << 16);
    cudaMemset(d, 0, 1 << 16);
    cudaMallocHost(&pinned, 1 << 16);
    cudaMallocManaged(&managed, 400);
    cudaHostRegister(registered, sizeof registered, 0);
    cudaStreamCreate(&stream);

    cudaMemcpyAsync(pinned, d, 4, down);
    pinned[100] = 0;
    seen = pinned[0]; /* always: early-read */
    cudaDeviceSynchronize();

    cudaMemcpyAsync(pinned, d, 1 << 16, down);
    seen = pinned[5000]; /* always: early-read */
    cudaDeviceSynchronize();

    cudaMemcpyAsync(d, pinned + 2, 8, up);
    pinned[100] = 0;
    pinned[3] = 1; /* always: staging-reuse */
    cudaDeviceSynchronize();

    cudaMemcpyAsync(registered, d, sizeof registered, down);
    memcpy(ordinary, registered, argc * sizeof registered); /* always: early-read */
    cudaDeviceSynchronize();

    fill<<<1, 3>>>(managed);
    managed[50] = 0;
    seen = managed[2]; /* always: early-read */
    cudaDeviceSynchronize();

    setTotal<<<1, 1>>>();
    seen = total; /* always: early-read */
    cudaDeviceSynchronize();

    fill<<<1, 8, 0, stream>>>(d);
    fill<<<1, 8, 0, cudaStreamPerThread>>>(d); /* always: missing-wait */
    cudaDeviceSynchronize();

    cudaMemcpyAsync(d, ordinary, sizeof ordinary, up, cudaStreamPerThread);
    ordinary[0] = 5; // ordinary memory is done with by now
    fill<<<1, 8, 0, stream>>>(d); /* always: missing-wait */
    cudaDeviceSynchronize();

    cudaMemcpyAsync(pinned, d, 8, down, stream);
    cudaStreamDestroy(stream);
    seen = pinned[1]; /* always: early-read */
    cudaDeviceReset();
}
