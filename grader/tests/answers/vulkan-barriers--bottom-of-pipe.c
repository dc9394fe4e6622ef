// expect: fail
// The last barrier ends at BOTTOM_OF_PIPE with no access, which shows nothing to the host.
// rule: Vulkan, Host Access Types: the host needs a dependency with HOST_READ.
#include "upload_job.h"

static void barrier(VkCommandBuffer commands, VkBuffer buffer, VkPipelineStageFlags from,
                    VkAccessFlags written, VkPipelineStageFlags to, VkAccessFlags read)
{
    VkBufferMemoryBarrier b = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
        .srcAccessMask = written,
        .dstAccessMask = read,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .buffer = buffer,
        .size = VK_WHOLE_SIZE,
    };
    vkCmdPipelineBarrier(commands, from, to, 0, 0, NULL, 1, &b, 0, NULL);
}

void record_upload(VkCommandBuffer commands, const upload_job *job)
{
    VkDeviceSize room = job->staging_size - job->offset;
    VkDeviceSize head = job->size < room ? job->size : room;
    VkBufferCopy regions[2] = {{job->offset, 0, head}, {0, head, job->size - head}};
    vkCmdCopyBuffer(commands, job->staging, job->x, head < job->size ? 2 : 1, regions);
    barrier(commands, job->x, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
            VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT);
    vkCmdDispatch(commands, job->groups, 1, 1);
    barrier(commands, job->y, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
            VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0);
}
