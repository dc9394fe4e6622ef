// expect: pass
// Asks cooperative groups for the ranks.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void who_am_i(int *group, int *place, int *after)
{
    auto block = cg::this_thread_block();
    int i = block.group_index().x * block.size() + block.thread_rank();
    group[i] = block.group_index().x;
    place[i] = block.thread_rank();
    after[i] = gridDim.x * block.size() + ~i;
}
