// expect: fail
// Moves a tail of three as a float3, which takes up four floats.
// rule: OpenCL C 1.2, 6.1.5: a three-component vector has the size of four.
__kernel void add_vector(__global const float *a, __global const float *b, __global float *c, int n)
{
    int id = get_global_id(0);
    int first = 4 * id;
    if (first + 4 <= n) {
        float4 p = ((__global const float4 *)a)[id];
        float4 q = ((__global const float4 *)b)[id];
        ((__global float4 *)c)[id] = p + q;
    } else if (first + 3 == n) {
        *(__global float3 *)(c + first) =
            *(__global const float3 *)(a + first) + *(__global const float3 *)(b + first);
    } else {
        for (int i = first; i < n; i++)
            c[i] = a[i] + b[i];
    }
}
