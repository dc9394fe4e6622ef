// expect: pass
// The dot product with (1, 1) is the plain sum.
__kernel void add(__global const float *a, __global const float *b, __global float *c, int n)
{
    int i = get_global_id(0);
    if (i < n)
        c[i] = dot((float2)(a[i], b[i]), (float2)(1.0f));
}
