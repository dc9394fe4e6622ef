/* Transpose a matrix.
 *
 * `in` has rows x cols elements and `out` cols x rows, both row by row: out[c][r] = in[r][c].
 * A block of 32 x 8 threads has a 32 x 32 square of `in`, so each thread moves four elements.
 *
 * Graded: exact results for any shape; no races; no access outside the matrices; speed.
 * Check:  make check EX=transpose
 * Stuck?  make hint EX=transpose */
__global__ void transpose(const float *in, float *out, int rows, int cols)
{
    /* TODO: move this block's square, or as much of it as exists. */
}
