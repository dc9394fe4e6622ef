// expect: fail
// The block grows with n, and passes 1,024 threads above n = 2^20.
// rule: CUDA programming guide, Thread Hierarchy: a block has at most 1,024 threads.
#include <stdio.h>
#include <stdlib.h>

/* Returns the error from the enclosing function if the call fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess)                                                                  \
            return error;                                                                          \
    } while (0)

__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

/* a, b and c are in the host's memory. */
static cudaError_t add_on_device(const float *a, const float *b, float *c, int n)
{
    if (n == 0)
        return cudaSuccess;
    size_t size = n * sizeof(float);
    float *d_a, *d_b, *d_c;
    TRY(cudaMalloc(&d_a, size));
    TRY(cudaMalloc(&d_b, size));
    TRY(cudaMalloc(&d_c, size));
    TRY(cudaMemcpy(d_a, a, size, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(d_b, b, size, cudaMemcpyHostToDevice));
    int threads = 32;
    while (threads * threads < n)
        threads *= 2;
    add<<<(n + threads - 1) / threads, threads>>>(d_a, d_b, d_c, n);
    TRY(cudaGetLastError());
    TRY(cudaMemcpy(c, d_c, size, cudaMemcpyDeviceToHost));
    TRY(cudaFree(d_a));
    TRY(cudaFree(d_b));
    return cudaFree(d_c);
}

/* The rest is complete. It is run as: add-raw-cuda A_FILE B_FILE C_FILE N */

static bool transfer(const char *path, const char *mode, float *values, size_t n)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    size_t done = mode[0] == 'r' ? fread(values, sizeof *values, n, file)
                                 : fwrite(values, sizeof *values, n, file);
    return fclose(file) == 0 && done == n;
}

int main(int argc, char **argv)
{
    int n = argc == 5 ? atoi(argv[4]) : 0;
    float *a = (float *)calloc(n, sizeof *a);
    float *b = (float *)calloc(n, sizeof *b);
    float *c = (float *)calloc(n, sizeof *c);
    if (argc != 5 || !transfer(argv[1], "rb", a, n) || !transfer(argv[2], "rb", b, n)) {
        fprintf(stderr, "usage: %s A_FILE B_FILE C_FILE N, with N raw floats in a file\n", argv[0]);
        return 2;
    }
    cudaError_t error = add_on_device(a, b, c, n);
    if (error != cudaSuccess)
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
    bool is_done = error == cudaSuccess && transfer(argv[3], "wb", c, n);
    free(a);
    free(b);
    free(c);
    return is_done ? 0 : 1;
}
