// expect: fail
// Draws elements from a global counter that is never reset, so a second launch does nothing.
// rule: the task: c is right, each time that the kernel is launched.
__device__ unsigned next_element;

__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    for (unsigned i; (i = atomicAdd(&next_element, 1u)) < n;)
        c[i] = a[i] + b[i];
}
