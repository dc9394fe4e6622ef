// expect: pass
// A switch that falls through unrolls the thread's own elements by four.
__kernel void add_stride(__global const float *a, __global const float *b, __global float *c, int n)
{
    long i = get_global_id(0), stride = get_global_size(0);
    if (i >= n)
        return;
    int count = (n - 1 - i) / stride + 1;
    int rounds = (count + 3) / 4;
    while (rounds--) {
        switch (count % 4) {
        case 0:
            c[i] = a[i] + b[i];
            i += stride; /* fall through */
        case 3:
            c[i] = a[i] + b[i];
            i += stride; /* fall through */
        case 2:
            c[i] = a[i] + b[i];
            i += stride; /* fall through */
        case 1:
            c[i] = a[i] + b[i];
            i += stride;
        }
        count = 0;
    }
}
