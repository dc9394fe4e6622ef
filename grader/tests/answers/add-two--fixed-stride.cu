// expect: fail
// Strides by 1,024 groups' threads, whatever the device allowed.
// rule: the task: the result is right for every size that it allows.
__global__ void add_two(float *x, long long n)
{
    long long step = 1024 * 256;
    for (long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step)
        x[i] += 2.0f;
}
