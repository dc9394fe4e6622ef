/* Each scenario makes one mistake. A mark gives the scenario, and what is reported first, there. */
#include "setup.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void launch_on(cl_kernel kernel, cl_mem buffer)
{
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &all, NULL, NO_EVENTS));
    OK(clReleaseKernel(kernel));
}

static void from_a_file(void)
{
    static char text[1000] = "#define MADE_AT_RUN_TIME 1\n";
    FILE *file = fopen("runtime/tests/icd/kernels/share.cl", "r");
    EXPECT(true, fread(text + strlen(text), 1, 900, file) > 0);
    fclose(file);
    launch_on(build_kernel(text, NULL, "share"), to);
}

static void in_a_header(void)
{
    const char *text = "#include \"scale.clh\"\nkernel void f(global int *x) { next_of(x); }";
    launch_on(build_kernel(text, "-Iruntime/tests/icd/kernels", "f"), from);
}

static void in_a_template(void)
{
    char text[300];
    snprintf(text, sizeof text,
             "kernel void fill(global %s *values) {"
             "    int index = get_global_id(0);"
             "    values[index] = %d / index;" /* <- in_a_template division-by-zero */
             "}",
             "int", 12345);
    launch_on(build_kernel(text, NULL, "fill"), to);
}

static void past_a_sub_buffer(void)
{
    cl_buffer_region region = {1024, BYTES / 2};
    cl_mem part = clCreateSubBuffer(to, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    const char *text = "kernel void f(global short *x)\n"
                       "{ x[get_global_id(0) + 1] = 0; }"; /* <- past_a_sub_buffer out-of-bounds */
    launch_on(build_kernel(text, NULL, "f"), part);
    OK(clReleaseMemObject(part));
}

static void ignored_build(void)
{
    cl_program broken = from_text("kernel void f(global int *x) {\n"
                                  "    x[0] = 1 +;\n" /* <- ignored_build compile */
                                  "}\n");
    clBuildProgram(broken, 0, NULL, NULL, NULL, NULL);
    clCreateKernel(broken, "f", NULL);
}

static void long_box(void)
{
    const size_t o[3] = {0}, box[3] = {16, N / 4 + 1, 1};
    clEnqueueCopyBufferRect(queue, from, to, o, o, box, 0, 0, 0, 0, /* <- long_box out-of-bounds */
                            NO_EVENTS);
}

static void short_array(void)
{
    int few[4];
    clEnqueueReadBuffer(queue, from, 1, 0, 20, few, NO_EVENTS); /* <- short_array out-of-bounds */
}

static void pointer(void)
{
    int *array = host;
    clSetKernelArg(add, 1, sizeof array, &array); /* <- pointer host-pointer */
}

static void whole_array(void)
{
    clSetKernelArg(add, 1, sizeof host, host); /* <- whole_array host-pointer */
}

static void no_ampersand(void)
{
    clSetKernelArg(add, 1, sizeof(cl_mem), to); /* <- no_ampersand host-pointer */
}

static void swapped(void)
{
    clEnqueueReadBuffer(queue, (cl_mem)host, 1, 0, 4, to, NO_EVENTS); /* <- swapped host-pointer */
}

static void handle(void)
{
    clEnqueueWriteBuffer(queue, to, 1, 0, BYTES, from, NO_EVENTS); /* <- handle device-pointer */
}

static void released_twice(void)
{
    cl_event marker = NULL;
    OK(clEnqueueMarker(queue, &marker));
    OK(clReleaseEvent(marker));
    clReleaseEvent(marker); /* <- released_twice use-after-free */
}

static void unset(void)
{
    cl_kernel bare = clCreateKernel(program, "add", NULL);
    clEnqueueTask(queue, bare, NO_EVENTS); /* <- unset unchecked-error */
    OK(clEnqueueReadBuffer(queue, to, CL_TRUE, 0, BYTES, host, NO_EVENTS));
}

static void awaited(void)
{
    clEnqueueNDRangeKernel(queue, add, 1, 0, 0, 0, NO_EVENTS); /* <- awaited unchecked-error */
    OK(clFinish(queue));
}

static void unwaited(void)
{
    OK(clEnqueueReadBuffer(queue, from, 0, 0, 4, host, NO_EVENTS)); /* <- unwaited early-read */
}

static void early_map(void)
{
    int *map = clEnqueueMapBuffer(queue, from, CL_FALSE, CL_MAP_READ, 0, BYTES, NO_EVENTS, NULL);
    host[0] = map[1]; /* <- early_map early-read */
    OK(clFinish(queue));
}

static void reused(void)
{
    OK(clEnqueueWriteBuffer(queue, to, 0, 0, BYTES, host, NO_EVENTS)); /* <- reused staging-reuse */
    host[7]++;
    OK(clFinish(queue));
}

static void spoiled(void)
{
    cl_kernel wild = build_kernel("kernel void f(global int *x)\n"
                                  "{ x[-1] = 0; }", /* <- spoiled out-of-bounds */
                                  NULL, "f");
    launch_on(wild, to);
    set_add(add, to, from, 1);
    OK(clEnqueueNDRangeKernel(queue, add, 1, NULL, &all, NULL, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, from, CL_TRUE, 0, BYTES, host, NO_EVENTS));
    EXPECT(N - 1, host[N - 1]);
}

static void freed(void)
{
    enum { SIZE = 1 << 20 };
    cl_mem large = clCreateBuffer(context, 0, SIZE, NULL, NULL);
    void *data = mmap(NULL, SIZE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    clEnqueueWriteBuffer(queue, large, 0, 0, SIZE, data, NO_EVENTS); /* <- freed use-after-free */
    munmap(data, SIZE);
    int status = 0;
    if (fork() == 0) /* the driver ends this one */
        _exit(clFinish(queue));
    wait(&status);
    _exit(WIFEXITED(status) && WEXITSTATUS(status) == 1 ? 0 : FAILED);
}

static void loose(void)
{
    cl_command_queue any =
        clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    OK(clEnqueueTask(any, add, NO_EVENTS));
    OK(clEnqueueCopyBuffer(any, to, from, 0, 0, 4, NO_EVENTS)); /* <- loose missing-wait */
    OK(clReleaseCommandQueue(any));
}

static void never_set(void)
{
    cl_event gate = clCreateUserEvent(context, NULL);
    OK(clEnqueueTask(queue, add, 1, &gate, NULL));
    clFinish(queue); /* <- never_set deadlock */
}

static void image(void)
{
    const cl_image_format rgba = {CL_RGBA, CL_FLOAT};
    cl_mem made = clCreateImage2D(context, 0, &rgba, 4, 4, 0, 0, &code); /* <- image not-checked */
    REFUSED(CL_INVALID_OPERATION, made);
}

static void last_in_table(void)
{
    code = clSetContextDestructorCallback(context, NULL, NULL); /* <- last_in_table not-checked */
    EXPECT(CL_INVALID_OPERATION, code);
}

static void kept(void)
{
    for (int i = 0; i < 3; i++)
        clCreateBuffer(context, 0, BYTES, NULL, NULL); /* <- kept warning: leak */
}

int main(int argc, char **argv)
{
    static const scenario scenarios[] = {SCENARIO(from_a_file),    SCENARIO(in_a_header),
                                         SCENARIO(in_a_template),  SCENARIO(past_a_sub_buffer),
                                         SCENARIO(ignored_build),  SCENARIO(long_box),
                                         SCENARIO(short_array),    SCENARIO(pointer),
                                         SCENARIO(whole_array),    SCENARIO(no_ampersand),
                                         SCENARIO(swapped),        SCENARIO(handle),
                                         SCENARIO(released_twice), SCENARIO(unset),
                                         SCENARIO(awaited),        SCENARIO(unwaited),
                                         SCENARIO(early_map),      SCENARIO(reused),
                                         SCENARIO(spoiled),        SCENARIO(freed),
                                         SCENARIO(loose),          SCENARIO(never_set),
                                         SCENARIO(image),          SCENARIO(last_in_table),
                                         SCENARIO(kept),           {0}};
    return run_scenario(scenarios, argc > 1 ? argv[1] : NULL);
}
