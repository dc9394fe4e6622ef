// expect: pass
// Adds groups one by one until a limit is passed.
int resident_groups(int threads, int registers, int local_bytes, int warp_size, int unit_warps,
                    int unit_groups, int unit_registers, int unit_local_bytes)
{

    int warps = (threads + warp_size - 1) / warp_size;
    int rounded = (registers + 7) / 8 * 8;
    int fit = 0;
    for (long long g = 1;
         g <= unit_groups && g * warps <= unit_warps &&
         g * warps * warp_size * rounded <= unit_registers && g * local_bytes <= unit_local_bytes;
         g++)
        fit++;
    return fit;
}
