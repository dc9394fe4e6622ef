/* Finds, describes and opens OpenCL devices. */
#include <stdio.h>
#include <stdlib.h>

#include "backends/opencl/internal.h"
#include "base/base.h"

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64 };

typedef struct {
    cl_platform_id platform;
    cl_device_id device;
    unsigned platform_index, device_index;
} found_device;

static size_t find_devices(found_device found[MAX_DEVICES])
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (kb_opencl_load() ||
        kb_cl.GetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return 0;
    size_t count = 0;
    for (unsigned p = 0; p < KB_MIN(platform_count, MAX_PLATFORMS); p++) {
        cl_device_id devices[MAX_DEVICES];
        cl_uint device_count = 0;
        if (kb_cl.GetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices,
                               &device_count) != CL_SUCCESS)
            continue;
        for (unsigned d = 0; d < device_count && count < MAX_DEVICES; d++)
            found[count++] = (found_device){platforms[p], devices[d], p, d};
    }
    return count;
}

/* 0 if the driver does not know the property. */
static cl_ulong number(cl_device_id device, cl_uint property)
{
    union {
        cl_ulong wide;
        cl_uint narrow;
    } value = {0};
    size_t size = 0;
    if (kb_cl.GetDeviceInfo(device, property, sizeof value, &value, &size) != CL_SUCCESS)
        return 0;
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

static void copy_text(const found_device *found, cl_uint property, char out[128])
{
    char text[1024] = "";
    if (property == CL_PLATFORM_NAME)
        kb_cl.GetPlatformInfo(found->platform, property, sizeof text - 1, text, NULL);
    else
        kb_cl.GetDeviceInfo(found->device, property, sizeof text - 1, text, NULL);
    snprintf(out, 128, "%.127s", text);
}

static unsigned warp_size(cl_device_id device, kb_device_type type)
{
    static const cl_uint properties[] = {CL_DEVICE_WARP_SIZE_NV, CL_DEVICE_WAVEFRONT_WIDTH_AMD,
                                         CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE};
    cl_ulong size = 0;
    for (size_t i = 0; i < KB_COUNT(properties) && !size && type == KB_DEVICE_GPU; i++)
        size = number(device, properties[i]);
    return size ? (unsigned)size : 1;
}

static void describe(const found_device *found, kb_device_info *info)
{
    cl_device_id device = found->device;
    cl_ulong type = number(device, CL_DEVICE_TYPE);
    *info = (kb_device_info){
        .type = type & CL_DEVICE_TYPE_GPU   ? KB_DEVICE_GPU
                : type & CL_DEVICE_TYPE_CPU ? KB_DEVICE_CPU
                                            : KB_DEVICE_OTHER,
        .languages = KB_OPENCL,
        .compute_units = (unsigned)number(device, CL_DEVICE_MAX_COMPUTE_UNITS),
        .clock_mhz = (unsigned)number(device, CL_DEVICE_MAX_CLOCK_FREQUENCY),
        .capability_major = (unsigned)number(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV),
        .capability_minor = (unsigned)number(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV),
        .max_group_threads = number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .global_memory = number(device, CL_DEVICE_GLOBAL_MEM_SIZE),
        .max_buffer_size = number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .local_memory = number(device, CL_DEVICE_LOCAL_MEM_SIZE),
        .constant_memory = number(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
        .has_double = number(device, CL_DEVICE_DOUBLE_FP_CONFIG) != 0,
        .shares_host_memory = number(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
    };
    info->warp_size = warp_size(device, info->type);
    snprintf(info->id, sizeof info->id, "opencl:%u:%u", found->platform_index, found->device_index);
    copy_text(found, CL_PLATFORM_NAME, info->platform);
    copy_text(found, CL_DEVICE_NAME, info->name);
    copy_text(found, CL_DEVICE_VENDOR, info->vendor);
    copy_text(found, CL_DEVICE_VERSION, info->version);

    size_t sides[16] = {1, 1, 1};
    kb_cl.GetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL);
    for (int i = 0; i < 3; i++) {
        info->max_threads[i] = sides[i];
        /* OpenCL has no query for this; NVIDIA's hardware has CUDA's limits. */
        info->max_groups[i] = i > 0 && info->capability_major ? UINT16_MAX : INT32_MAX;
    }
}

size_t kb_opencl_list(kb_device_info *infos, size_t capacity)
{
    found_device found[MAX_DEVICES];
    size_t count = find_devices(found);
    for (size_t i = 0; i < count && i < capacity; i++)
        describe(&found[i], &infos[i]);
    return count;
}

kb_status kb_opencl_open(kb_device *dev, const char *selector)
{
    if (kb_opencl_load())
        return kb_fail(KB_NO_DEVICE,
                       "OpenCL is not installed (%s); install ocl-icd-libopencl1 and a driver, "
                       "such as pocl-opencl-icd",
                       kb_opencl_load());
    found_device found[MAX_DEVICES];
    if (find_devices(found) == 0)
        return kb_fail(KB_NO_DEVICE, "OpenCL has no devices; install your GPU's driver, or "
                                     "pocl-opencl-icd to run on the CPU");
    size_t index = 0;
    KB_TRY(kb_pick_device(&kb_opencl_backend, selector, &index, &dev->info));

    kb_opencl_device opened = {.platform = found[index].platform, .device = found[index].device};
    intptr_t properties[] = {CL_CONTEXT_PLATFORM, (intptr_t)opened.platform, 0};
    cl_int error = CL_SUCCESS;
    opened.context = kb_cl.CreateContext(properties, 1, &opened.device, NULL, NULL, &error);
    if (error != CL_SUCCESS)
        return kb_fail(KB_NO_DEVICE, "cannot open %s (%s): OpenCL reported error %d", dev->info.id,
                       dev->info.name, error);
    dev->impl = kb_alloc(1, sizeof opened);
    *(kb_opencl_device *)dev->impl = opened;
    return KB_OK;
}

void kb_opencl_close(kb_device *dev)
{
    kb_opencl_device *opened = dev->impl;
    if (opened->mapping_queue)
        kb_cl.ReleaseCommandQueue(opened->mapping_queue);
    kb_cl.ReleaseContext(opened->context);
    free(opened);
}
