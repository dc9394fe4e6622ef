/* Add two vectors.
 *
 * Write a[i] + b[i] into c[i], for every i below n.
 * The launch is rounded up to groups of 256, so some threads have no element.
 *
 * Graded: c for n from 1 to over a million; no repeated work; no access outside the arrays; speed.
 * Check:  make check EX=add
 * Stuck?  make hint EX=add */
__global__ void add(const float *a, const float *b, float *c, int n)
{
    /* TODO: find this thread's element and, if it exists, add. */
}
