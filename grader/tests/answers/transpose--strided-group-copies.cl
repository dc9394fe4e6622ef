// expect: pass
// The group copies each column in with a strided async copy, and out again as a row.
__kernel void transpose(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[32][32];
    int left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    int width = min(32, cols - left), height = min(32, rows - top);
    for (int j = 0; j < width; j++) {
        event_t done =
            async_work_group_strided_copy(tile[j], in + top * cols + left + j, height, cols, 0);
        wait_group_events(1, &done);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < width; j++) {
        event_t done = async_work_group_copy(out + (left + j) * rows + top, tile[j], height, 0);
        wait_group_events(1, &done);
    }
}
