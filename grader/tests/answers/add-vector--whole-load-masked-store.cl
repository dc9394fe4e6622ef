// expect: fail
// Loads a whole vector for the tail, and only guards the stores.
// rule: the task: no access outside the arrays.
__kernel void add_vector(__global const float *a, __global const float *b, __global float *c, int n)
{
    int id = get_global_id(0);
    int first = 4 * id;
    if (first + 4 <= n) {
        float4 p = ((__global const float4 *)a)[id];
        float4 q = ((__global const float4 *)b)[id];
        ((__global float4 *)c)[id] = p + q;
    } else if (first < n) {
        float4 s = ((__global const float4 *)a)[id] + ((__global const float4 *)b)[id];
        c[first] = s.x;
        if (first + 1 < n)
            c[first + 1] = s.y;
        if (first + 2 < n)
            c[first + 2] = s.z;
    }
}
