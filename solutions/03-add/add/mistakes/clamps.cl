/* The spare threads all add the last element again.
 * Expect: wrong rule */
__kernel void add(__global const float *a, __global const float *b, __global float *c, int n)
{
    int i = min((int)get_global_id(0), n - 1);
    c[i] = a[i] + b[i];
}
