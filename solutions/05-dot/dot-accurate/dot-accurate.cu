/* An accurate dot product: compensated sums in the threads, then a tree.
 *
 * Result:  result[0] is the dot product, with an error that hardly grows with n.
 * Launch:  one block of GROUP threads.
 * Cost:    three more additions for each product, and no more loads. */
#define GROUP 256 /* a power of two */

__global__ void dot_accurate(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x;

    float sum = 0.0f, lost = 0.0f;
    for (int i = me; i < n; i += GROUP) {
        float term = x[i] * y[i] + lost;
        float next = sum + term;
        lost = term - (next - sum); /* the part of term that did not fit */
        sum = next;
    }

    sums[me] = sum;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* wait for the previous round's writes */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0)
        result[0] = sums[0];
}
