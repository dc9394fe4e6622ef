// expect: fail
// select() is a function, so the spare threads load past the end anyway.
// rule: the task's rule: nothing outside the arrays is touched.
__kernel void add(__global const float *a, __global const float *b, __global float *c, int n)
{
    int i = get_global_id(0);
    float sum = select(0.0f, a[i] + b[i], i < n);
    if (i < n)
        c[i] = sum;
}
