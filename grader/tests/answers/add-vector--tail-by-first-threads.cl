// expect: pass
// The first three threads of the grid also take the tail, from the end.
__kernel void add_vector(__global const float *a, __global const float *b, __global float *c, int n)
{
    int id = get_global_id(0);
    if (id < n >> 2)
        ((__global float4 *)c)[id] =
            ((__global const float4 *)a)[id] + ((__global const float4 *)b)[id];
    if (id < (n & 3))
        c[n - 1 - id] = a[n - 1 - id] + b[n - 1 - id];
}
