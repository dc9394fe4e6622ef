/* A right answer in another style. `verify` proves that it passes. */
__kernel void scale_kernel(__global const float *x, __global float *y, float factor, int n)
{
    size_t i = get_global_id(0);
    if (i >= (size_t)n)
        return;
    y[i] = x[i] * factor;
}
