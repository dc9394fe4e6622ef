/* Examines what kernels need on this machine, and names the fix for whatever fails. */
#ifndef GRADER_CLI_DOCTOR_DOCTOR_H
#define GRADER_CLI_DOCTOR_DOCTOR_H

#include "base/base.h"
#include "exercise/exercise.h"
#include "kb.h"
#include "term/term.h"

typedef enum {
    HEALTH_OK,
    HEALTH_ABSENT,  /* optional, and not installed */
    HEALTH_WARNING, /* it works, for now */
    HEALTH_FAILED,
} health;

typedef struct {
    printer out;
    const char *part; /* that is being examined: "sim", "opencl" */
    health worst;
} checkup;

/* One line of the report, and the fix for the line before. */
void checkup_say(checkup *c, health state, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void checkup_fix(checkup *c, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Each runs in a process of its own, since it may load a driver that crashes or hangs. */
void examine_host(checkup *c);
void examine_sim(checkup *c);
void examine_checks(checkup *c);
void examine_opencl(checkup *c);
void examine_cuda(checkup *c);

/* Tries the checks of whole programs, which need more of the compilers than a first exercise does.
 * Prints nothing if they work. */
void warn_if_programs_fail(const catalogue *all);

/* Builds a kernel, runs it and compares its results. */
kb_status try_kernel(const char *device_id, kb_language language);

/* NULL if a file can be written in the folder, which is created if need be; else why not. */
const char *why_unwritable(const char *folder);

/* The variable's value; NULL if it is unset or empty. */
const char *variable_value(const char *name);

/* The malloc'd folder for a program's cache: NAME in XDG_CACHE_HOME or ~/.cache; else NULL. */
char *usual_cache_folder(const char *name);

#endif
