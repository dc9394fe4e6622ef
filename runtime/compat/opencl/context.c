/* Contexts. They all share the runtime's one device. */
#include "compat/opencl/icd.h"

typedef void (*error_callback)(const char *text, const void *details, size_t size, void *data);

static cl_int read_properties(const intptr_t *properties, struct _cl_context *out)
{
    for (const intptr_t *at = properties; at && at[0]; at += 2) {
        if (at[0] >= CL_GL_CONTEXT_KHR && at[0] <= CL_CGL_SHAREGROUP_KHR)
            return icd_unsupported(CL_INVALID_PROPERTY, "sharing with OpenGL");
        if (at[0] != CL_CONTEXT_PLATFORM && at[0] != CL_CONTEXT_INTEROP_USER_SYNC)
            return icd_refuse(CL_INVALID_PROPERTY, "%#zx is no property; the list must end with 0",
                              (size_t)at[0]);
        if (out->property_count > 2 || (at > properties && at[0] == properties[0]))
            return icd_refuse(CL_INVALID_PROPERTY, "a property is given twice");
        if (at[0] == CL_CONTEXT_PLATFORM)
            ICD_TRY(icd_check_platform((cl_platform_id)at[1]));
        out->properties[out->property_count++] = at[0];
        out->properties[out->property_count++] = at[1];
    }
    out->property_count += properties != NULL;
    return CL_SUCCESS;
}

static bool has_device(const struct _cl_context *context, cl_device_id device)
{
    return device && (context->devices[0] == device || context->devices[1] == device);
}

static cl_int create(const intptr_t *properties, ICD_DEVICES, bool has_stray_data, cl_context *out)
{
    struct _cl_context made = {0};
    ICD_TRY(read_properties(properties, &made));
    if (!devices || device_count == 0)
        return icd_refuse(CL_INVALID_VALUE, "the list of devices is empty");
    if (has_stray_data)
        return icd_refuse(CL_INVALID_VALUE, "there is data for a callback, but no callback");
    for (cl_uint i = 0; i < device_count; i++) {
        ICD_TRY(icd_check_device(devices[i]));
        if (!has_device(&made, devices[i]))
            made.devices[made.device_count++] = devices[i];
    }
    *out = icd_new(ICD_CONTEXT, sizeof made, NULL, NULL);
    made.object = (*out)->object;
    **out = made;
    return CL_SUCCESS;
}

/* Errors go to standard error, so `notify` is never needed. */
cl_context clCreateContext(const intptr_t *properties, ICD_DEVICES, error_callback notify,
                           void *data, cl_int *code)
{
    ICD_ENTER;
    cl_context made = NULL;
    return icd_result(create(properties, device_count, devices, data && !notify, &made), &made,
                      code);
}

cl_context clCreateContextFromType(const intptr_t *properties, cl_ulong type, error_callback notify,
                                   void *data, cl_int *code)
{
    ICD_ENTER;
    cl_context made = NULL;
    cl_device_id device = NULL;
    cl_int outcome = icd_find_device(type, &device);
    if (outcome == CL_SUCCESS)
        outcome = create(properties, 1, &device, data && !notify, &made);
    return icd_result(outcome, &made, code);
}

cl_int icd_check_devices_in(cl_context context, ICD_DEVICES)
{
    if (!devices != !device_count)
        return icd_refuse(CL_INVALID_VALUE, "the list of devices is %s, but its length is %u",
                          devices ? "given" : "NULL", device_count);
    for (cl_uint i = 0; i < device_count; i++)
        if (!has_device(context, devices[i]))
            return icd_refuse(CL_INVALID_DEVICE, "the device is not one of the context's");
    return CL_SUCCESS;
}

cl_int clRetainContext(cl_context context)
{
    ICD_ENTER;
    return icd_retain(ICD_CONTEXT, context);
}

cl_int clReleaseContext(cl_context context)
{
    ICD_ENTER;
    return icd_release(ICD_CONTEXT, context);
}

cl_int clGetContextInfo(cl_context context, ICD_QUERY)
{
    ICD_ENTER;
    const icd_query *query = ICD_THIS_QUERY;
    ICD_TRY(icd_check(ICD_CONTEXT, context));
    switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT:
        return ICD_ANSWER(query, cl_uint, context->object.references);
    case CL_CONTEXT_NUM_DEVICES:
        return ICD_ANSWER(query, cl_uint, context->device_count);
    case CL_CONTEXT_DEVICES:
        return icd_answer(query, context->devices, context->device_count * sizeof(cl_device_id));
    case CL_CONTEXT_PROPERTIES:
        return icd_answer(query, context->properties, context->property_count * sizeof(intptr_t));
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetSupportedImageFormats(cl_context context, cl_ulong flags, cl_uint type,
                                  cl_uint capacity, cl_image_format *formats, cl_uint *count)
{
    ICD_ENTER;
    (void)flags, (void)type, (void)capacity, (void)formats;
    ICD_TRY(icd_check(ICD_CONTEXT, context));
    if (count)
        *count = 0;
    return CL_SUCCESS;
}
