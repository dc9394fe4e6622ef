// The same kinds in OpenCL. The program goes on to its right kernel.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <time.h>

static const char *source = "kernel void count(global int *n) {\n"
                            "    n[0] += 1;\n" /* always: race */
                            "}\n"
                            "kernel void twice(global int *v) {\n"
                            "    v[get_global_id(0)] *= 2;\n" /* always: uninitialized */
                            "}\n"
                            "kernel void root(global float *v) {\n"
                            "    v[0] = log(-1.0f - get_global_id(0));\n" /* warns: nan */
                            "}\n"
                            "kernel void fill(global int *v) { v[get_global_id(0)] = 7; }\n"
                            "kernel void greet(global int *v) { printf(\"hello\\n\"); }\n";

static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void launch(const char *name, cl_mem buffer, size_t threads)
{
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    clEnqueueNDRangeKernel(queue, kernel, 1, 0, &threads, 0, 0, 0, 0); /* warns: lost-output */
    clReleaseKernel(kernel);
}

#define READ(buffer, blocks, size, to)                                                             \
    clEnqueueReadBuffer(queue, buffer, blocks, 0, size, to, 0, NULL, NULL)

int main(void)
{
    static int host[4096];
    volatile int seen;
    cl_platform_id platform;
    cl_device_id device;
    cl_mem buffers[4];
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL); /* warns: leak */
    queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 1, &device, NULL, NULL, NULL);
    for (int i = 0; i < 4; i++)
        buffers[i] = clCreateBuffer(context, 0, sizeof host, NULL, NULL);

    cl_event write;
    cl_ulong end;
    clEnqueueWriteBuffer(queue, buffers[0], CL_TRUE, 0, 4096, host, 0, NULL, &write);
    clGetEventProfilingInfo(write, CL_PROFILING_COMMAND_END, 8, &end, 0); /* warns: early-time */
    clWaitForEvents(1, &write);
    clGetEventProfilingInfo(write, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    clReleaseEvent(write);

    seen = clock();
    launch("fill", buffers[1], 4000);
    seen = clock();                               /* warns: early-time */
    READ(buffers[1], CL_TRUE, sizeof host, host); /* warns: unwritten */
    launch("root", buffers[2], 1);
    READ(buffers[2], CL_TRUE, 4, host);
    int *map = clEnqueueMapBuffer(queue, buffers[3], CL_TRUE, CL_MAP_WRITE, 0, 64, 0, 0, 0, 0);
    map[0] = 1;
    clEnqueueUnmapMemObject(queue, buffers[3], map, 0, NULL, NULL);

    int own[64] = {0};
    cl_mem shared = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof own, own, NULL);
    own[0] = 4; // in time, since nothing has used the buffer
    launch("twice", shared, 64);
    clFinish(queue);
    printf("%d ", own[0]);
    map = clEnqueueMapBuffer(queue, shared, CL_TRUE, CL_MAP_READ, 0, 4, 0, 0, 0, 0);
    printf("%d ", own[0]);
    clEnqueueUnmapMemObject(queue, shared, map, 0, NULL, NULL);
    cl_kernel fill = clCreateKernel(program, "fill", NULL);
    clSetKernelArg(fill, 0, sizeof shared, &shared);
    clEnqueueTask(queue, fill, 0, NULL, NULL); /* warns: missing-map */
    clFinish(queue);
    clReleaseKernel(fill);
    clReleaseMemObject(shared);

    launch("count", buffers[0], 64);
    launch("twice", buffers[0], 4096);
    READ(buffers[0], CL_TRUE, sizeof host, host);

    launch("fill", buffers[0], 4096);
    READ(buffers[0], CL_FALSE, 4, host);
    seen = host[0]; /* always: early-read */
    clFinish(queue);
    READ(buffers[0], CL_FALSE, 12, host + 1);
    host[0] = host[4] = 0;
    clFinish(queue);
    READ(buffers[0], CL_FALSE, sizeof host, host);
    seen = host[4095]; /* always: early-read */
    clFinish(queue);
    printf("%d\n", host[0]);

    launch("greet", buffers[0], 1);
    for (int i = 0; i < 4; i++)
        clReleaseMemObject(buffers[i]);
    clReleaseProgram(program);
}
