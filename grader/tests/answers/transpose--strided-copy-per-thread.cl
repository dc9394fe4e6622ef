// expect: fail
// Each thread calls the group's copy with its own row, though all must pass the same arguments.
// rule: OpenCL 1.2 specification, 6.12.10: every work-item must reach an async copy with the same arguments.
__kernel void transpose(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[32][33];
    int tx = get_local_id(0), ty = get_local_id(1), left = get_group_id(0) * 32,
        top = get_group_id(1) * 32;
    int width = min(32, cols - left);
    for (int r = ty; r < 32; r += 8) {
        int row = min(top + r, rows - 1);
        event_t done = async_work_group_copy(tile[r], in + row * cols + left, width, 0);
        wait_group_events(1, &done);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int r = ty; r < 32; r += 8)
        if (left + r < cols && top + tx < rows)
            out[(left + r) * rows + top + tx] = tile[tx][r];
}
