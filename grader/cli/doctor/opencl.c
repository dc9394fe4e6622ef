/* OpenCL: the loader, the ICD files that name its drivers, and each device. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "backends/opencl/opencl.h"
#include "base/base.h"
#include "cli/doctor/doctor.h"
#include "term/term.h"

enum { MOST_DEVICES = 64 };

#define INSTALL_A_DRIVER                                                                           \
    "install your GPU's OpenCL driver, or to run on the CPU: sudo apt-get install pocl-opencl-icd"

typedef struct {
    size_t count;
    bool has_pocl;
} icd_survey;

static void examine_icd_file(checkup *c, const char *path, icd_survey *survey)
{
    kb_text text = {0};
    char *failure = kb_read_file(path, 4096, &text) == KB_OK ? NULL : kb_strdup(kb_last_error());
    char *library = kb_text_take(&text);
    library[strcspn(library, "\r\n")] = '\0';
    if (!failure)
        failure = *library ? kb_library_load(library, NULL, 0) : kb_strdup("it is empty");
    if (failure) {
        checkup_say(c, HEALTH_FAILED, "%s names a driver that does not load: %s", path, failure);
        checkup_fix(c, "install that driver again, or remove the file");
    }
    survey->count++;
    survey->has_pocl |= !failure && strstr(library, "pocl");
    free(failure);
    free(library);
}

static icd_survey examine_icd_folder(checkup *c, const char *folder)
{
    icd_survey survey = {0};
    char *pattern = kb_format("%s/*.icd", folder);
    glob_t files = {0};
    glob(pattern, 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++)
        examine_icd_file(c, files.gl_pathv[i], &survey);
    globfree(&files);
    free(pattern);
    return survey;
}

/* PoCL then offers no device, or fails to build, and does not say why. */
static bool pocl_cache_works(checkup *c)
{
    const char *chosen = variable_value("POCL_CACHE_DIR");
    char *folder = chosen ? kb_strdup(chosen) : usual_cache_folder("pocl/kcache");
    const char *why = folder ? why_unwritable(folder) : NULL;
    if (why) {
        checkup_say(c, HEALTH_FAILED, "PoCL cannot write to its cache, %s (%s)", folder, why);
        checkup_fix(c, "make that folder writable, or set POCL_CACHE_DIR to one that is");
    }
    free(folder);
    return !why;
}

static void explain_no_devices(checkup *c, const char *variable, const char *place, size_t icds)
{
    if (icds > 0) {
        checkup_say(c, HEALTH_FAILED, "the drivers in %s offer no device", place);
        checkup_fix(c, "check that you may use the GPU (the groups render and video); "
                       "otherwise " INSTALL_A_DRIVER);
        return;
    }
    checkup_say(c, HEALTH_ABSENT, "there is no ICD file in %s, so OpenCL has no driver", place);
    if (variable)
        checkup_fix(c, "unset %s, which names that place; or " INSTALL_A_DRIVER, variable);
    else
        checkup_fix(c, INSTALL_A_DRIVER);
}

static size_t examine_devices(checkup *c)
{
    kb_meter_spin("looking for OpenCL devices");
    kb_device_info *infos = kb_alloc(MOST_DEVICES, sizeof *infos);
    size_t count = kb_opencl_list(infos, MOST_DEVICES);
    for (const kb_device_info *info = infos; info < infos + KB_MIN(count, MOST_DEVICES); info++) {
        if (try_kernel(info->id, KB_OPENCL) == KB_OK) {
            checkup_say(c, HEALTH_OK, "ran a kernel on %s, %s", info->id, info->name);
        } else {
            checkup_say(c, HEALTH_FAILED, "%s, %s: %s", info->id, info->name, kb_last_error());
            checkup_fix(c, "update or reinstall its driver, %s", info->platform);
        }
    }
    free(infos);
    return count;
}

void examine_opencl(checkup *c)
{
    if (kb_opencl_load()) {
        checkup_say(c, HEALTH_ABSENT, "the OpenCL loader is not installed (%s)", kb_opencl_load());
        checkup_fix(c, "sudo apt-get install ocl-icd-libopencl1; then " INSTALL_A_DRIVER);
        return;
    }
    const char *variable = variable_value("OCL_ICD_VENDORS")      ? "OCL_ICD_VENDORS"
                           : variable_value("OPENCL_VENDOR_PATH") ? "OPENCL_VENDOR_PATH"
                                                                  : NULL;
    const char *place = variable ? getenv(variable) : "/etc/OpenCL/vendors";
    icd_survey survey = {.has_pocl = strstr(basename(place), "pocl")};
    struct stat info;
    if (stat(place, &info) == 0 && S_ISDIR(info.st_mode))
        survey = examine_icd_folder(c, place);
    if (survey.has_pocl && !pocl_cache_works(c))
        return;
    if (examine_devices(c) == 0 && c->worst != HEALTH_FAILED)
        explain_no_devices(c, variable, place, survey.count);
}
