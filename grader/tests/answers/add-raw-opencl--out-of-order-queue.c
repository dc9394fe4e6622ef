// expect: fail
// Uses an out-of-order queue, with no event between the kernel and the read.
// rule: OpenCL 1.2, 5.11: commands of an out-of-order queue are ordered only by events.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Returns the error from the enclosing function unless it is CL_SUCCESS. */
#define TRY(outcome)                                                                               \
    do {                                                                                           \
        cl_int tried = (outcome);                                                                  \
        if (tried != CL_SUCCESS)                                                                   \
            return tried;                                                                          \
    } while (0)

const char *source = "__kernel void add(__global const float *a, __global const float *b,\n"
                     "                  __global float *c, int n)\n"
                     "{\n"
                     "    int i = get_global_id(0);\n"
                     "    if (i < n)\n"
                     "        c[i] = a[i] + b[i];\n"
                     "}\n";

/* a, b and c are in the host's memory. */
static cl_int add_on_device(float *a, float *b, float *c, int n)
{

    if (n == 0)
        return CL_SUCCESS;
    size_t size = n * sizeof(float);
    cl_int err;
    cl_platform_id platform;
    cl_device_id device;
    TRY(clGetPlatformIDs(1, &platform, NULL));
    TRY(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    TRY(err);
    cl_command_queue queue =
        clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &err);
    TRY(err);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &err);
    TRY(err);
    TRY(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "add", &err);
    TRY(err);

    cl_mem d_a = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, size, a, &err);
    TRY(err);
    cl_mem d_b = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, size, b, &err);
    TRY(err);
    cl_mem d_c = clCreateBuffer(context, CL_MEM_WRITE_ONLY, size, NULL, &err);
    TRY(err);
    TRY(clSetKernelArg(kernel, 0, sizeof d_a, &d_a));
    TRY(clSetKernelArg(kernel, 1, sizeof d_b, &d_b));
    TRY(clSetKernelArg(kernel, 2, sizeof d_c, &d_c));
    TRY(clSetKernelArg(kernel, 3, sizeof n, &n));
    size_t local = 256, global = ((size_t)n + 255) / 256 * 256;
    TRY(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    TRY(clEnqueueReadBuffer(queue, d_c, CL_TRUE, 0, size, c, 0, NULL, NULL));

    clReleaseMemObject(d_a);
    clReleaseMemObject(d_b);
    clReleaseMemObject(d_c);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return CL_SUCCESS;
}

/* The rest is complete. It is run as: add-raw-opencl A_FILE B_FILE C_FILE N */

static bool transfer(const char *path, const char *mode, float *values, size_t n)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    size_t done = mode[0] == 'r' ? fread(values, sizeof *values, n, file)
                                 : fwrite(values, sizeof *values, n, file);
    return fclose(file) == 0 && done == n;
}

int main(int argc, char **argv)
{
    int n = argc == 5 ? (int)strtol(argv[4], NULL, 10) : 0;
    float *a = calloc(n, sizeof *a), *b = calloc(n, sizeof *b), *c = calloc(n, sizeof *c);
    if (argc != 5 || !transfer(argv[1], "rb", a, n) || !transfer(argv[2], "rb", b, n)) {
        fprintf(stderr, "usage: %s A_FILE B_FILE C_FILE N, with N raw floats in a file\n", argv[0]);
        return 2;
    }
    cl_int error = add_on_device(a, b, c, n);
    if (error != CL_SUCCESS)
        fprintf(stderr, "OpenCL error %d\n", error);
    bool is_done = error == CL_SUCCESS && transfer(argv[3], "wb", c, n);
    free(a);
    free(b);
    free(c);
    return is_done ? 0 : 1;
}
