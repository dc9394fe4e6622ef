// expect: fail
// Adds two at a time, and rounds the number of pairs up.
// rule: the task: no access outside the arrays.
__global__ void add_two(float *x, long long n)
{
    long long step = (long long)gridDim.x * blockDim.x;
    for (long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x; 2 * i < n; i += step) {
        float2 v = ((float2 *)x)[i];
        ((float2 *)x)[i] = make_float2(v.x + 2.0f, v.y + 2.0f);
    }
}
