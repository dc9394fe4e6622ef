// expect: fail
// The thread after the first one past the whole fours does the tail, and may not exist.
// rule: the task: the result is right for every size that it allows.
__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int first = 4 * id;
    if (first + 4 <= n) {
        float4 p = ((const float4 *)a)[id];
        float4 q = ((const float4 *)b)[id];
        ((float4 *)c)[id] = make_float4(p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w);
    } else if (id == (n + 3) / 4) {
        for (int i = n / 4 * 4; i < n; i++)
            c[i] = a[i] + b[i];
    }
}
