// expect: fail
// Spare threads run the body once before they test.
// rule: the task: nothing outside the arrays is touched.
__kernel void add_stride(__global const float *a, __global const float *b, __global float *c, int n)
{
    int i = get_global_id(0);
    do {
        c[i] = a[i] + b[i];
        i += get_global_size(0);
    } while (i < n);
}
