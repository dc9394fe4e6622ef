/* Add two vectors, four floats at a time.
 *
 * Write a[i] + b[i] into c[i], for every i below n, which need not be a multiple of 4.
 * There is one thread for every four elements, rounded up to blocks of 256.
 *
 * Graded: c; no access outside the arrays; float4 loads and stores; speed.
 * Check:  make check EX=add-vector
 * Stuck?  make hint EX=add-vector */
__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    /* TODO: add this thread's four elements as one float4, or what is left of them one by one. */
}
