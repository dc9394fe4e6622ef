// expect: fail
// Adds 8 registers even when the count is already a multiple of 8.
// rule: the task: the answer is exact.
int resident_groups(int threads, int registers, int local_bytes, int warp_size, int unit_warps,
                    int unit_groups, int unit_registers, int unit_local_bytes)
{

    int warps = (threads + warp_size - 1) / warp_size;
    int rounded = (registers / 8 + 1) * 8;
    int fit = unit_groups;
    if (unit_warps / warps < fit)
        fit = unit_warps / warps;
    int by_registers = unit_registers / rounded / warp_size / warps;
    if (by_registers < fit)
        fit = by_registers;
    if (local_bytes > 0 && unit_local_bytes / local_bytes < fit)
        fit = unit_local_bytes / local_bytes;
    return fit;
}
