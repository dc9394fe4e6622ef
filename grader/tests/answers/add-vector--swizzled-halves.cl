// expect: pass
// Adds the vector's halves through .lo and .hi.
__kernel void add_vector(__global const float *a, __global const float *b, __global float *c, int n)
{
    int id = get_global_id(0);
    int first = 4 * id;
    if (first + 4 <= n) {
        float4 p = ((__global const float4 *)a)[id];
        float4 q = ((__global const float4 *)b)[id];
        ((__global float4 *)c)[id] = (float4)(p.lo + q.lo, p.s23 + q.hi);
    } else {
        for (int i = first; i < n; i++)
            c[i] = a[i] + b[i];
    }
}
