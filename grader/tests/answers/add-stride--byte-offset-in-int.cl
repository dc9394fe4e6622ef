// expect: fail
// Keeps a byte offset in an int, which overflows from 2^29 elements on.
// rule: C99 6.5/5: signed overflow is undefined.
__kernel void add_stride(__global const float *a, __global const float *b, __global float *c, int n)
{
    int id = get_global_id(0);
    int step = get_global_size(0);
    for (int i = id; i < n; i += step) {
        int at = i * 4;
        *(__global float *)((__global char *)c + at) = a[i] + b[i];
    }
}
