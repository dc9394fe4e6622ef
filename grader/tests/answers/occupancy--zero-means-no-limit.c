// expect: fail
// A limit of 0 is read as no limit, even when it means that nothing fits.
// rule: the task: the answer is 0 if not even one group fits.
int resident_groups(int threads, int registers, int local_bytes, int warp_size, int unit_warps,
                    int unit_groups, int unit_registers, int unit_local_bytes)
{
    int warps = (threads + warp_size - 1) / warp_size;
    int each = warps * warp_size * ((registers + 7) & -8);
    int limits[] = {unit_warps / warps, unit_registers / each,
                    local_bytes ? unit_local_bytes / local_bytes : 0};
    int best = unit_groups;
    for (int i = 0; i < 3; i++)
        if (limits[i] && limits[i] < best)
            best = limits[i];
    return best;
}
