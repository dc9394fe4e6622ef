/* Runs the program with our streams, and with an environment that points it at the simulator. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/base.h"
#include "run/run.h"

enum { SIGNALED = 128 };

static void set_switch(const char *name, bool is_on)
{
    if (is_on)
        setenv(name, "1", 1);
    else
        unsetenv(name);
}

/* Each of the two loaders then finds the simulator's platform, and no other. */
static kb_status offer_opencl(const run_request *request)
{
    char *library = kb_format("%s/libkb-icd.so", request->tools);
    char *vendors = kb_format("%s/vendors/", request->folder);
    char *entry = kb_format("%skernelbook.icd", vendors);
    char *line = kb_format("%s\n", library);
    kb_status status = kb_make_dirs(vendors);
    if (status == KB_OK)
        status = kb_write_file(entry, line, strlen(line));
    setenv("OCL_ICD_VENDORS", vendors, 1);
    unsetenv("OCL_ICD_FILENAMES");
    setenv("PYOPENCL_CTX", "0", 1);
    free(line);
    free(entry);
    free(vendors);
    free(library);
    return status;
}

static kb_status set_environment(const run_request *request, const char *record)
{
    char *lower = kb_format("%s/kb-lower", request->tools);
    setenv("KB_LOWER", lower, 0);
    free(lower);
    setenv(KB_COMPAT_RECORD, record, 1);
    setenv(KB_COMPAT_KERNELS, request->folder, 1);
    set_switch(KB_COMPAT_PROFILE, request->profile);
    set_switch(KB_COMPAT_NO_CHECKS, request->no_checks);
    unsetenv(KB_COMPAT_SOCKET);
    setenv(KB_COMPAT_THREAD, request->thread ? request->thread : "", 1);
    kb_text allowed = {0};
    for (size_t i = 0; i < request->allowed_count; i++)
        kb_text_printf(&allowed, "%s ", request->allowed[i]);
    setenv(KB_COMPAT_ALLOW, kb_text_string(&allowed), 1);
    kb_text_free(&allowed);
    KB_TRY(kb_write_file(record, "", 0));
    return offer_opencl(request);
}

kb_status run_program(const run_request *request, run_result *out)
{
    *out = (run_result){0};
    char *record = kb_format("%s/record", request->folder);
    kb_status status = set_environment(request, record) == KB_OK ? KB_OK : KB_DEVICE_ERROR;
    kb_start_desc start = {.argv = request->argv, .path = request->path, .orphan_signal = SIGTERM};
    pid_t child = -1;
    fflush(NULL);
    if (status == KB_OK)
        status = kb_process_start(&start, &child);
    int ending = status == KB_OK ? kb_process_wait(child) : 0;
    out->has_run = status == KB_OK;
    out->signal = WIFSIGNALED(ending) ? WTERMSIG(ending) : 0;
    out->status = out->signal ? SIGNALED + out->signal : WEXITSTATUS(ending);
    out->record = kb_record_read(record);
    free(record);
    return status;
}
