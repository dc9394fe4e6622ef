/* One platform with one device, a GPU. A program that asks for a CPU gets the same device under
 * another handle, which is in no other list: one that uses every device should find just one. */
#include "compat/opencl/icd.h"

static struct _cl_platform_id {
    const void *dispatch;
} platform = {&icd_dispatch};
static struct _cl_device_id gpu = {&icd_dispatch, CL_DEVICE_TYPE_GPU};
static struct _cl_device_id cpu = {&icd_dispatch, CL_DEVICE_TYPE_CPU};

static const char version[] = "OpenCL 1.2 kernelbook";

const kb_device_info *icd_limits(void)
{
    const kb_device *dev = kb_compat_device();
    return dev ? &dev->info : NULL;
}

cl_int icd_check_platform(cl_platform_id handle)
{
    if (handle && handle != &platform)
        return icd_refuse(CL_INVALID_PLATFORM, "the platform is none that clGetPlatformIDs gave");
    return CL_SUCCESS;
}

cl_int icd_check_device(cl_device_id device)
{
    if (device != &gpu && device != &cpu)
        return icd_refuse(CL_INVALID_DEVICE, "the device is none that clGetDeviceIDs gave");
    return CL_SUCCESS;
}

static cl_int check_list(cl_uint capacity, const void *list, cl_uint *count)
{
    if (list && capacity == 0)
        return icd_refuse(CL_INVALID_VALUE, "there is a list to fill, but its length is 0");
    if (!list && !count)
        return icd_refuse(CL_INVALID_VALUE, "both the list and the place for its length are NULL");
    if (count)
        *count = 0;
    return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id *platforms, cl_uint *count)
{
    ICD_ENTER;
    ICD_TRY(check_list(capacity, platforms, count));
    if (platforms)
        platforms[0] = &platform;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id handle, ICD_QUERY)
{
    ICD_ENTER;
    ICD_TRY(icd_check_platform(handle));
    switch (name) {
    case CL_PLATFORM_PROFILE:
        return icd_answer_text(ICD_THIS_QUERY, "FULL_PROFILE");
    case CL_PLATFORM_VERSION:
        return icd_answer_text(ICD_THIS_QUERY, version);
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
        return icd_answer_text(ICD_THIS_QUERY, "kernelbook");
    case CL_PLATFORM_EXTENSIONS:
        return icd_answer_text(ICD_THIS_QUERY, "cl_khr_icd");
    case CL_PLATFORM_ICD_SUFFIX_KHR:
        return icd_answer_text(ICD_THIS_QUERY, "KB");
    default:
        return CL_INVALID_VALUE;
    }
}

/* Programs try one type after another, so these failures get no warning. */
cl_int icd_find_device(cl_ulong type, cl_device_id *out)
{
    bool is_all = (cl_uint)type == UINT32_MAX;
    if (type == 0 || (type >= 2 * CL_DEVICE_TYPE_CUSTOM && !is_all))
        return CL_INVALID_DEVICE_TYPE;
    if (!(type & (CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU)) ||
        !icd_limits())
        return CL_DEVICE_NOT_FOUND;
    *out = type & (CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_GPU) ? &gpu : &cpu;
    return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id handle, cl_ulong type, cl_uint capacity, cl_device_id *devices,
                      cl_uint *count)
{
    ICD_ENTER;
    cl_device_id device = NULL;
    ICD_TRY(icd_check_platform(handle));
    ICD_TRY(check_list(capacity, devices, count));
    ICD_TRY(icd_find_device(type, &device));
    if (devices)
        devices[0] = device;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

static const char *device_text(cl_uint name, const kb_device_info *info)
{
    switch (name) {
    case CL_DEVICE_NAME:
        return info->name;
    case CL_DEVICE_VENDOR:
        return "kernelbook";
    case CL_DRIVER_VERSION:
        return "1.0";
    case CL_DEVICE_PROFILE:
        return "FULL_PROFILE";
    case CL_DEVICE_VERSION:
        return version;
    case CL_DEVICE_OPENCL_C_VERSION:
        return "OpenCL C 1.2 ";
    case CL_DEVICE_BUILT_IN_KERNELS:
        return "";
    case CL_DEVICE_EXTENSIONS:
        return "cl_khr_icd cl_khr_fp64 cl_khr_byte_addressable_store "
               "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
               "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics "
               "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";
    default:
        return NULL;
    }
}

static cl_int answer_number(const icd_query *query, cl_device_id device, const kb_device_info *info)
{
    enum { UINT = sizeof(cl_uint), ULONG = sizeof(cl_ulong), SIZE = sizeof(size_t) };
    enum {
        FLOATS = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO |
                 CL_FP_ROUND_TO_INF | CL_FP_FMA
    };
    const struct {
        cl_uint first, last; /* 0 if there is only one */
        size_t size;
        cl_ulong value;
    } numbers[] = {
        {CL_DEVICE_TYPE, 0, ULONG, device->type},
        {CL_DEVICE_VENDOR_ID, 0, UINT, 0},
        {CL_DEVICE_MAX_COMPUTE_UNITS, 0, UINT, info->compute_units},
        {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 0, UINT, 3},
        {CL_DEVICE_MAX_WORK_GROUP_SIZE, 0, SIZE, info->max_group_threads},
        {CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, UINT, 1},
        {CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, UINT, 1},
        {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, 0, UINT, 0},
        {CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, 0, UINT, 0},
        {CL_DEVICE_MAX_CLOCK_FREQUENCY, 0, UINT, info->clock_mhz},
        {CL_DEVICE_ADDRESS_BITS, 0, UINT, 64},
        {CL_DEVICE_MAX_MEM_ALLOC_SIZE, 0, ULONG, info->max_buffer_size},
        {CL_DEVICE_IMAGE_SUPPORT, 0, UINT, false},
        {CL_DEVICE_MAX_READ_IMAGE_ARGS, CL_DEVICE_MAX_WRITE_IMAGE_ARGS, UINT, 0},
        {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_DEPTH, SIZE, 0},
        {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, SIZE, 0},
        {CL_DEVICE_MAX_SAMPLERS, 0, UINT, 0},
        {CL_DEVICE_MAX_PARAMETER_SIZE, 0, SIZE, 4096},
        {CL_DEVICE_MEM_BASE_ADDR_ALIGN, 0, UINT, 8 * ICD_ALIGNMENT},
        {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, 0, UINT, ICD_ALIGNMENT},
        {CL_DEVICE_SINGLE_FP_CONFIG, 0, ULONG, FLOATS | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT},
        {CL_DEVICE_DOUBLE_FP_CONFIG, 0, ULONG, FLOATS},
        {CL_DEVICE_HALF_FP_CONFIG, 0, ULONG, 0},
        {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, 0, UINT, CL_READ_WRITE_CACHE},
        {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, 0, UINT, KB_COST_LINE},
        {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 0, ULONG, (cl_ulong)kb_sim_gpu()->l2_size_bytes},
        {CL_DEVICE_GLOBAL_MEM_SIZE, 0, ULONG, info->global_memory},
        {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 0, ULONG, info->constant_memory},
        {CL_DEVICE_MAX_CONSTANT_ARGS, 0, UINT, 8},
        {CL_DEVICE_LOCAL_MEM_TYPE, 0, UINT, CL_LOCAL},
        {CL_DEVICE_LOCAL_MEM_SIZE, 0, ULONG, info->local_memory},
        {CL_DEVICE_ERROR_CORRECTION_SUPPORT, 0, UINT, false},
        {CL_DEVICE_HOST_UNIFIED_MEMORY, 0, UINT, false},
        {CL_DEVICE_PROFILING_TIMER_RESOLUTION, 0, SIZE, 1},
        {CL_DEVICE_ENDIAN_LITTLE, CL_DEVICE_COMPILER_AVAILABLE, UINT, true},
        {CL_DEVICE_LINKER_AVAILABLE, 0, UINT, true},
        {CL_DEVICE_EXECUTION_CAPABILITIES, 0, ULONG, CL_EXEC_KERNEL},
        {CL_DEVICE_QUEUE_PROPERTIES, 0, ULONG,
         CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE},
        {CL_DEVICE_PLATFORM, 0, SIZE, (uintptr_t)&platform},
        {CL_DEVICE_PARENT_DEVICE, 0, SIZE, 0},
        {CL_DEVICE_PARTITION_MAX_SUB_DEVICES, 0, UINT, 0},
        {CL_DEVICE_PARTITION_PROPERTIES, 0, SIZE, 0},
        {CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 0, ULONG, 0},
        {CL_DEVICE_PARTITION_TYPE, 0, 0, 0},
        {CL_DEVICE_REFERENCE_COUNT, 0, UINT, 1},
        {CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, 0, UINT, true},
        {CL_DEVICE_PRINTF_BUFFER_SIZE, 0, SIZE, 1 << 20},
    };
    for (size_t i = 0; i < KB_COUNT(numbers); i++)
        if (query->name >= numbers[i].first &&
            query->name <= KB_MAX(numbers[i].first, numbers[i].last))
            return icd_answer(query, &numbers[i].value, numbers[i].size); /* little-endian */
    return CL_INVALID_VALUE;
}

cl_int clGetDeviceInfo(cl_device_id device, ICD_QUERY)
{
    ICD_ENTER;
    ICD_TRY(icd_check_device(device));
    const kb_device_info *info = icd_limits();
    if (name == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        return icd_answer(ICD_THIS_QUERY, info->max_threads, sizeof info->max_threads);
    const char *text = device_text(name, info);
    return text ? icd_answer_text(ICD_THIS_QUERY, text)
                : answer_number(ICD_THIS_QUERY, device, info);
}

cl_int clRetainDevice(cl_device_id device)
{
    ICD_ENTER;
    return icd_check_device(device);
}

cl_int clReleaseDevice(cl_device_id device)
{
    ICD_ENTER;
    return icd_check_device(device);
}

/* These two are hints, and our compiler is never loaded. */
cl_int clUnloadCompiler(void)
{
    return CL_SUCCESS;
}

cl_int clUnloadPlatformCompiler(cl_platform_id handle)
{
    ICD_ENTER;
    return icd_check_platform(handle);
}
