/* Scale an array: write factor * x[i] into y[i], for every i below n.
 *
 * Check:  make check EX=scale
 * Stuck?  make hint EX=scale */
__kernel void scale_kernel(__global const float *x, __global float *y, float factor, int n)
{
    /* TODO: find this thread's element and, if it exists, scale it. */
}
