/* Right programs, which must get the right answers here and on PoCL, and no complaint. */
#include "setup.h"

#include <pthread.h>

static void read_back(cl_mem buffer)
{
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, host, NO_EVENTS));
}

static void run_add(cl_command_queue on, cl_mem source, cl_mem destination, int k,
                    const cl_event *after, cl_event *event)
{
    set_add(add, source, destination, k);
    OK(clEnqueueNDRangeKernel(on, add, 1, NULL, &all, NULL, after != NULL, after, event));
}

static size_t below(size_t limit)
{
    static unsigned seed = 1;
    return (size_t)rand_r(&seed) % limit;
}

/* Random fills, boxes and maps through a sub-buffer, against a copy kept on the host. */
static void random_transfers(void)
{
    enum { ORIGIN = 4096, SIZE = 8192, ROW = 32, SLICE = 16 * ROW };
    static unsigned char model[BYTES], noise[BYTES];
    cl_mem part = clCreateSubBuffer(from, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){ORIGIN, SIZE}, NULL);
    memcpy(model, host, BYTES);
    for (int round = 0; round < 100; round++) {
        for (size_t i = 0; i < BYTES; i++)
            noise[i] = (unsigned char)below(256);
        size_t width = (size_t)1 << below(8), offset = width * below(SIZE / 2 / width);
        size_t size = width * (1 + below(SIZE / 2 / width));
        OK(clEnqueueFillBuffer(queue, part, noise, width, offset, size, NO_EVENTS));
        for (size_t i = 0; i < size; i++)
            model[ORIGIN + offset + i] = noise[i % width];

        size_t at[3] = {below(16), below(8), below(8)}, host_at[3] = {below(4), 1, 0};
        size_t box[3] = {1 + below(16), 1 + below(8), 1 + below(8)};
        OK(clEnqueueWriteBufferRect(queue, part, CL_TRUE, at, host_at, box, ROW, SLICE, 20, 200,
                                    noise, NO_EVENTS));
        for (size_t z = 0; z < box[2]; z++)
            for (size_t y = 0; y < box[1]; y++)
                memcpy(model + ORIGIN + (at[2] + z) * SLICE + (at[1] + y) * ROW + at[0],
                       noise + z * 200 + (y + 1) * 20 + host_at[0], box[0]);

        offset = below(SIZE - 64);
        unsigned char *mapped = clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                                   offset, 64, NO_EVENTS, NULL);
        model[ORIGIN + offset + 5] = ++mapped[5];
        OK(clEnqueueUnmapMemObject(queue, part, mapped, NO_EVENTS));
        read_back(from);
        EXPECT(0, memcmp(host, model, BYTES));
    }
    OK(clReleaseMemObject(part));
}

static void CL_CALLBACK count_release(cl_mem buffer, void *count)
{
    (void)buffer;
    __atomic_fetch_add((int *)count, 1, __ATOMIC_SEQ_CST);
}

static void host_memory(void)
{
    static int own[N], releases;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, BYTES, own, NULL);
    OK(clSetMemObjectDestructorCallback(buffer, count_release, &releases));
    run_add(queue, from, buffer, 7, NULL, NULL);
    int *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 40, 4, NO_EVENTS, NULL);
    EXPECT(&own[10], mapped);
    EXPECT(17, *mapped);
    OK(clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS));
    OK(clFinish(queue));
    EXPECT(0, __atomic_load_n(&releases, __ATOMIC_SEQ_CST));
    OK(clReleaseMemObject(buffer));
    while (__atomic_load_n(&releases, __ATOMIC_SEQ_CST) == 0)
        sched_yield();

    /* Copies in one queue may pass data through the host with no wait. */
    OK(clEnqueueReadBuffer(queue, from, CL_FALSE, 0, BYTES, own, NO_EVENTS));
    OK(clEnqueueWriteBuffer(queue, to, CL_FALSE, 0, BYTES, own, NO_EVENTS));
    read_back(to);
    EXPECT(N - 1, host[N - 1]);
    EXPECT(N / 2, own[N / 2]);
}

static void ranges(void)
{
    cl_kernel where = build_kernel(
        "__kernel void where(__global int *out, __global int *none) {\n"
        "    size_t x = get_global_id(0) - get_global_offset(0), y = get_global_id(1) - 20,\n"
        "           z = get_global_id(2) - get_global_offset(2);\n"
        "    out[(z * 5 + y) * 7 + x] = get_global_id(0) + 100 * get_global_id(2) + !none +\n"
        "                               10000 * get_work_dim();\n"
        "}",
        NULL, "where");
    OK(clSetKernelArg(where, 0, sizeof(cl_mem), &to));
    OK(clSetKernelArg(where, 1, sizeof(cl_mem), NULL));
    OK(clEnqueueNDRangeKernel(queue, where, 3, (size_t[]){10, 20, 30}, (size_t[]){7, 5, 3}, NULL,
                              NO_EVENTS));
    OK(clReleaseKernel(where));
    OK(clEnqueueReadBuffer(queue, to, CL_TRUE, 0, sizeof(int[7 * 5 * 3]), host, NO_EVENTS));
    EXPECT(33011, host[0]);
    EXPECT(33217, host[7 * 5 * 3 - 1]);
}

static void out_of_order(void)
{
    cl_command_queue loose =
        clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    cl_mem spares[40];
    cl_event first = NULL;
    for (int i = 0; i < 40; i++) {
        spares[i] = clCreateBuffer(context, 0, BYTES, NULL, NULL);
        run_add(loose, from, spares[i], i, NULL, NULL);
    }
    OK(clEnqueueBarrierWithWaitList(loose, NO_EVENTS));
    run_add(loose, spares[39], to, 100, NULL, &first);
    run_add(loose, to, spares[3], 1000, &first, NULL);
    OK(clFinish(loose));
    read_back(spares[3]);
    EXPECT(1139, host[0]);
    for (int i = 0; i < 40; i++)
        OK(clReleaseMemObject(spares[i]));
    OK(clReleaseEvent(first));
    OK(clReleaseCommandQueue(loose));
}

static cl_ulong time_of(cl_event event, cl_profiling_info name)
{
    cl_ulong time = 0;
    OK(clGetEventProfilingInfo(event, name, sizeof time, &time, NULL));
    return time;
}

static void profiling(void)
{
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    cl_command_queue timed = clCreateCommandQueueWithProperties(context, device, properties, NULL);
    cl_event before = NULL, read = NULL;
    OK(clEnqueueMarkerWithWaitList(timed, 0, NULL, &before));
    run_add(timed, from, to, 1, NULL, NULL);
    OK(clEnqueueReadBuffer(timed, to, CL_FALSE, 0, BYTES, host, 0, NULL, &read));
    OK(clFlush(timed));
    for (code = CL_QUEUED; code > CL_COMPLETE;)
        OK(clGetEventInfo(read, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof code, &code, NULL));
    EXPECT(N / 2 + 1, host[N / 2]);
    cl_ulong start = time_of(read, CL_PROFILING_COMMAND_START);
    EXPECT(true, time_of(before, CL_PROFILING_COMMAND_END) < start);
    EXPECT(true, start < time_of(read, CL_PROFILING_COMMAND_END));
    OK(clReleaseEvent(before));
    OK(clReleaseEvent(read));
    OK(clReleaseCommandQueue(timed));
}

static void *work_alone(void *gate)
{
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    cl_kernel kernel = clCreateKernel(program, "add", NULL);
    cl_mem sums = clCreateBuffer(context, 0, BYTES, NULL, NULL);
    int last = 0;
    for (int i = 0; i < 20; i++) {
        set_add(kernel, i ? sums : from, sums, 1);
        OK(clEnqueueNDRangeKernel(own, kernel, 1, NULL, &all, NULL, 1, gate, NULL));
    }
    OK(clEnqueueReadBuffer(own, sums, CL_TRUE, BYTES - 4, 4, &last, NO_EVENTS));
    EXPECT(N + 19, last);
    OK(clReleaseMemObject(sums) | clReleaseKernel(kernel) | clReleaseCommandQueue(own));
    return NULL;
}

static void threads(void)
{
    cl_event gate = clCreateUserEvent(context, NULL);
    pthread_t workers[4];
    for (int i = 0; i < 4; i++)
        OK(pthread_create(&workers[i], NULL, work_alone, &gate));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    for (int i = 0; i < 4; i++)
        OK(pthread_join(workers[i], NULL));
    OK(clReleaseEvent(gate));
}

static int first_result(cl_kernel kernel)
{
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &to));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clReleaseKernel(kernel));
    OK(clEnqueueReadBuffer(queue, to, CL_TRUE, 0, sizeof *host, host, NO_EVENTS));
    return host[0];
}

static void building(void)
{
    EXPECT(3 * 7 + 4,
           first_result(build_kernel(
               "#include \"scale.clh\"\n#include <scale.clh>\n"
               "#if 0\n#include \"absent.h\"\n#endif\n"
               "__kernel void f(__global int *x) { *x = scale(SEVEN) + sizeof(1.0); }",
               "-I runtime/tests/icd/kernels -D SEVEN=7 -cl-single-precision-constant", "f")));

    const char *name = "twice.h";
    cl_program header = from_text("int twice(int x);");
    cl_program parts[] = {
        from_text("#include \"twice.h\"\n__kernel void f(__global int *x) { *x = twice(K); }"),
        from_text("int twice(int x) { return K * x; }")};
    OK(clCompileProgram(parts[0], 0, NULL, "-DK=21", 1, &header, &name, NULL, NULL));
    OK(clCompileProgram(parts[1], 0, NULL, "-DK=2", 0, NULL, NULL, NULL, NULL));
    cl_program linked = clLinkProgram(context, 0, NULL, NULL, 2, parts, NULL, NULL, NULL);
    EXPECT(42, first_result(clCreateKernel(linked, "f", NULL)));
    OK(clReleaseProgram(header) | clReleaseProgram(parts[0]) | clReleaseProgram(parts[1]));
    OK(clReleaseProgram(linked));
}

static void queries(void)
{
    char text[64] = "";
    cl_uint number = 0;
    cl_bitfield bits = 0;
    OK(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL));
    EXPECT(0, strcmp(text, "add"));
    OK(clGetKernelArgInfo(add, 1, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
    EXPECT(0, strcmp(text, "int*"));
    OK(clGetKernelArgInfo(add, 0, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof bits, &bits, NULL));
    EXPECT(CL_KERNEL_ARG_TYPE_CONST, bits);
    OK(clGetKernelArgInfo(add, 2, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof number, &number, NULL));
    EXPECT(CL_KERNEL_ARG_ADDRESS_PRIVATE, number);
    OK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof bits, &bits, NULL));
    EXPECT(CL_DEVICE_TYPE_CPU, bits & CL_DEVICE_TYPE_CPU);
    OK(clRetainMemObject(to));
    OK(clGetMemObjectInfo(to, CL_MEM_REFERENCE_COUNT, sizeof number, &number, NULL));
    EXPECT(2, number);
    OK(clReleaseMemObject(to));
}

int main(int argc, char **argv)
{
    static const scenario scenarios[] = {
        SCENARIO(random_transfers), SCENARIO(host_memory), SCENARIO(ranges),
        SCENARIO(out_of_order),     SCENARIO(profiling),   SCENARIO(threads),
        SCENARIO(building),         SCENARIO(queries),     {0}};
    return run_scenario(scenarios, argc > 1 ? argv[1] : NULL);
}
