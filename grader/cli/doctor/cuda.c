/* CUDA: the driver, the toolkit's compiler, and each GPU. */
#include "backends/cuda/cuda.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "cli/doctor/doctor.h"
#include "term/term.h"

enum { MOST_DEVICES = 64 };

/* Both are as CUDA writes them: 12040 for 12.4. */
typedef struct {
    int driver, toolkit;
} cuda_versions;

static kb_phrase version_name(int version)
{
    return kb_say("%d.%d", version / 1000, version % 1000 / 10);
}

static void explain_no_driver(checkup *c, const char *why)
{
    if (strstr(why, "cannot open shared object")) {
        checkup_say(c, HEALTH_ABSENT, "there is no NVIDIA driver; sim runs CUDA without one");
        checkup_fix(c, "only if you have an NVIDIA GPU: install its driver and the CUDA Toolkit");
    } else if (kb_cu.sees_no_gpu) {
        checkup_say(c, HEALTH_ABSENT, "the NVIDIA driver sees no GPU");
        checkup_fix(c, "only if you have one: unset CUDA_VISIBLE_DEVICES; on a cluster or in a "
                       "container, ask for a GPU when you start the job");
    } else {
        checkup_say(c, HEALTH_FAILED, "the NVIDIA driver does not start: %s", why);
        checkup_fix(c, "restart the machine if the driver was just updated; otherwise install a "
                       "current one, and see that nvidia-smi works");
    }
}

static void explain_old_driver(checkup *c, health state, cuda_versions versions)
{
    kb_phrase driver = version_name(versions.driver), toolkit = version_name(versions.toolkit);
    checkup_say(c, state, "the driver (CUDA %s) is older than the toolkit (CUDA %s)%s", driver.text,
                toolkit.text, state == HEALTH_FAILED ? "" : ", so some kernels may not load");
    checkup_fix(c,
                "update the NVIDIA driver to one for CUDA %s, or install CUDA Toolkit %s and "
                "set CUDA_HOME to it",
                toolkit.text, driver.text);
}

static void examine_devices(checkup *c, cuda_versions versions)
{
    kb_device_info *infos = kb_alloc(MOST_DEVICES, sizeof *infos);
    size_t count = kb_cuda_list(infos, MOST_DEVICES);
    if (count == 0)
        checkup_say(c, HEALTH_ABSENT, "the NVIDIA driver sees no GPU");
    for (const kb_device_info *info = infos; info < infos + KB_MIN(count, MOST_DEVICES); info++) {
        if (try_kernel(info->id, KB_CUDA) == KB_OK)
            checkup_say(c, HEALTH_OK, "ran a kernel on %s, %s (driver %s, toolkit %s)", info->id,
                        info->name, version_name(versions.driver).text,
                        version_name(versions.toolkit).text);
        else
            checkup_say(c, HEALTH_FAILED, "%s, %s: %s", info->id, info->name, kb_last_error());
    }
    free(infos);
}

void examine_cuda(checkup *c)
{
    kb_meter_spin("starting the CUDA driver");
    if (kb_cuda_load()) {
        explain_no_driver(c, kb_cuda_load());
        return;
    }
    cuda_versions versions = {0};
    kb_cu.DriverGetVersion(&versions.driver);
    if (kb_nvrtc_load()) {
        checkup_say(c, HEALTH_ABSENT, "there is a driver, but not the toolkit's compiler, NVRTC");
        checkup_fix(c, "install CUDA Toolkit %s, or set CUDA_HOME to where it is",
                    version_name(versions.driver).text);
        return;
    }
    versions.toolkit = kb_nvrtc_version();
    examine_devices(c, versions);
    if (versions.driver < versions.toolkit)
        explain_old_driver(c, KB_MAX(c->worst, HEALTH_WARNING), versions);
    else if (c->worst == HEALTH_FAILED)
        checkup_fix(c, "see that nvidia-smi works, and that no other program holds the GPU");
}
