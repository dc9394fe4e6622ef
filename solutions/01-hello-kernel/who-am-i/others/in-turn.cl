/* Each thread fills in its own elements, but the threads of a group take turns. */
__kernel void who_am_i(__global int *group, __global int *place, __global int *after)
{
    size_t i = get_global_id(0);
    for (int turn = 0; turn < 32; turn++) {
        if (turn == get_local_id(0) % 32) {
            group[i] = get_group_id(0);
            place[i] = get_local_id(0);
            after[i] = get_global_size(0) - 1 - i;
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
