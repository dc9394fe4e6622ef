/* Vector add.
 *
 * Result:  c[i] = a[i] + b[i].
 * Launch:  one thread for each element, rounded up to whole groups.
 * Cost:    twelve bytes move for each addition, so memory sets the pace. */
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) /* the last group may reach past the end */
        c[i] = a[i] + b[i];
}
