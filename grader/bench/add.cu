/* The program whose memory run_memory.c measures: three arrays on the host, three on the device. */
#include <stdlib.h>

__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

int main(int, char **argv)
{
    int n = atoi(argv[1]);
    size_t size = n * sizeof(float);
    float *host[3], *device[3];
    for (int k = 0; k < 3; k++) {
        host[k] = (float *)malloc(size);
        cudaMalloc(&device[k], size);
    }
    for (int i = 0; i < n; i++) {
        host[0][i] = i % 1000;
        host[1][i] = 1;
    }
    for (int k = 0; k < 2; k++)
        cudaMemcpy(device[k], host[k], size, cudaMemcpyHostToDevice);
    add<<<(n + 255) / 256, 256>>>(device[0], device[1], device[2], n);
    cudaMemcpy(host[2], device[2], size, cudaMemcpyDeviceToHost);

    int wrong = 0;
    for (int i = 0; i < n; i++)
        wrong += host[2][i] != host[0][i] + host[1][i];
    for (int k = 0; k < 3; k++) {
        free(host[k]);
        cudaFree(device[k]);
    }
    return wrong != 0;
}
