// expect: fail
// A negative numerator divides to 0, so spare threads make one trip.
// rule: the task: nothing outside the arrays is touched.
__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, step = gridDim.x * blockDim.x;
    for (int trips = (n - 1 - i) / step + 1; trips > 0; trips--, i += step)
        c[i] = a[i] + b[i];
}
