// expect: fail
// The switch for the tail breaks where it should fall through.
// rule: the task: the result is right for every size that it allows.
__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int first = 4 * id;
    if (first + 4 <= n) {
        float4 p = ((const float4 *)a)[id];
        float4 q = ((const float4 *)b)[id];
        ((float4 *)c)[id] = make_float4(p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w);
    } else {
        switch (n - first) {
        case 3:
            c[first + 2] = a[first + 2] + b[first + 2];
        case 2:
            c[first + 1] = a[first + 1] + b[first + 1];
            if (first > 0 && n - first == 2)
                break;
        case 1:
            c[first] = a[first] + b[first];
        }
    }
}
