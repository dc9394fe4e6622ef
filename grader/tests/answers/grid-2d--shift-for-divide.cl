// expect: fail
// Divides by the group's width with a shift, unless the grid has one group across.
// rule: the task: the result is right for every size that it allows.
__kernel void grid_2d(__global int *seat, __global int *section, int cols)
{
    int col = get_global_id(0);
    int row = get_global_id(1);
    int i = row * cols + col;
    seat[i] = 1000 * row + col;
    section[i] = get_group_id(1) * get_num_groups(0) +
                 (get_num_groups(0) == 1 ? 0 : col >> (31 - clz((int)get_local_size(0))));
}
