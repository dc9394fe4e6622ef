/* Keep the lost digits.
 *
 * One block of 256 threads stores the dot product of x and y in result[0].
 *
 * Graded: an error within a millionth of the sum of |x[i] y[i]|; no double; no races.
 * Check:  make check EX=dot-accurate
 * Stuck?  make hint EX=dot-accurate */
#define GROUP 256 /* a power of two */

__global__ void dot_accurate(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x;

    /* TODO: each of these additions rounds, and the errors pile up. */
    float sum = 0.0f;
    for (int i = me; i < n; i += GROUP)
        sum += x[i] * y[i];

    sums[me] = sum;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* wait for the previous round's writes */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0)
        result[0] = sums[0];
}
