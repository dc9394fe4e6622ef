// expect: fail
// The tail needs up to three spare threads, and the grid may have only one.
// rule: the task: the result is right for any size from 1 up.
__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id < n / 4) {
        float4 p = ((const float4 *)a)[id], q = ((const float4 *)b)[id];
        ((float4 *)c)[id] = make_float4(p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w);
    } else {
        int i = n / 4 * 4 + (id - n / 4);
        if (i < n)
            c[i] = a[i] + b[i];
    }
}
