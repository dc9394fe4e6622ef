/* The spare threads of the last group run too.
 * Expect: unsafe out-of-bounds */
__kernel void add(__global const float *a, __global const float *b, __global float *c, int n)
{
    int i = get_global_id(0);
    c[i] = a[i] + b[i]; /* <- here */
}
