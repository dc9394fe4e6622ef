// expect: fail
// Multiplies the element's number by 4 with mul24, which only takes 24-bit numbers.
// rule: OpenCL C 1.2, 6.12.3: mul24 is defined only for operands that fit in 24 bits.
__kernel void add(__global const float *a, __global const float *b, __global float *c, int n)
{
    int i = get_global_id(0);
    if (i < n)
        *(__global float *)((__global char *)c + mul24(i, 4)) = a[i] + b[i];
}
