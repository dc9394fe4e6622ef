// expect: pass
// The fours travel as uint4 and are reinterpreted with as_float4.
__kernel void add_vector(__global const float *a, __global const float *b, __global float *c, int n)
{
    int i = get_global_id(0);
    if (i < n / 4) {
        uint4 p = ((__global const uint4 *)a)[i], q = ((__global const uint4 *)b)[i];
        ((__global uint4 *)c)[i] = as_uint4(as_float4(p) + as_float4(q));
    } else {
        for (int j = 4 * i; j < n; j++)
            c[j] = a[j] + b[j];
    }
}
