// expect: fail
// Never answers 0 for want of local memory.
// rule: the task: the answer is 0 if not even one group fits.
int resident_groups(int threads, int registers, int local_bytes, int warp_size, int unit_warps,
                    int unit_groups, int unit_registers, int unit_local_bytes)
{

    int warps = (threads + warp_size - 1) / warp_size;
    int rounded = (registers + 7) / 8 * 8;
    int fit = unit_groups;
    if (unit_warps / warps < fit)
        fit = unit_warps / warps;
    int by_registers = unit_registers / rounded / warp_size / warps;
    if (by_registers < fit)
        fit = by_registers;
    if (local_bytes > 0 && local_bytes <= unit_local_bytes && unit_local_bytes / local_bytes < fit)
        fit = unit_local_bytes / local_bytes;
    return fit;
}
