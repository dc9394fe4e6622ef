/* A typical mistake. `verify` proves that it gets this verdict and kind, on the marked line.
 * Expect: unsafe out-of-bounds */
__kernel void scale_kernel(__global const float *x, __global float *y, float factor, int n)
{
    int i = get_global_id(0);
    y[i] = factor * x[i]; /* <- here */
}
