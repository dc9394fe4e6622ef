/* Vector add, four floats at a time.
 *
 * Result:  c[i] = a[i] + b[i].
 * Launch:  one thread for every four elements, rounded up to whole blocks.
 * Cost:    the same bytes as add, in a quarter of the loads and stores. */
__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    int first = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (first + 4 <= n) {
        float4 x = *(const float4 *)(a + first);
        float4 y = *(const float4 *)(b + first);
        *(float4 *)(c + first) = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
    } else {
        for (int i = first; i < n; i++) /* at most three, and in one thread only */
            c[i] = a[i] + b[i];
    }
}
