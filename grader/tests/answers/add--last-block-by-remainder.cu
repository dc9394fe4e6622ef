// expect: fail
// When 256 divides n, the last block is given no elements.
// rule: the task: the result is right for any size from 1 up.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int size = blockIdx.x == gridDim.x - 1 ? n % 256 : 256;
    if (threadIdx.x < size)
        c[i] = a[i] + b[i];
}
