#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "cli/cli.h"
#include "cli/doctor/doctor.h"
#include "term/term.h"

/* A driver that gives up by calling exit() must not pass for one of our results. */
enum { PATIENCE_SECONDS = 120, FIRST_HEALTH_STATUS = 64 };

static const struct {
    const char *name;
    void (*examine)(checkup *c);
    bool is_required;
} parts[] = {
    {"host", examine_host, true},    {"sim", examine_sim, true},
    {"check", examine_checks, true}, {"opencl", examine_opencl, false},
    {"cuda", examine_cuda, false},
};

static health examine_apart(const char *name, void (*examine)(checkup *c))
{
    checkup c = {.out = printer_for(stdout), .part = name};
    pid_t child = kb_fork(0);
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        examine(&c);
        kb_meter_end();
        _exit(FIRST_HEALTH_STATUS + (int)c.worst);
    }
    int status = kb_process_wait(child);
    int worst = WIFEXITED(status) ? WEXITSTATUS(status) - FIRST_HEALTH_STATUS : -1;
    if (worst >= HEALTH_OK && worst <= HEALTH_FAILED)
        return (health)worst;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        checkup_say(&c, HEALTH_FAILED, "it gave no answer in %d s", PATIENCE_SECONDS);
    else
        checkup_say(&c, HEALTH_FAILED, "it crashed (%s)",
                    WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave up");
    checkup_fix(&c, "update or reinstall its driver or compiler");
    return HEALTH_FAILED;
}

static exit_code run_doctor(const cli_options *options)
{
    (void)options;
    bool can_check = true, all_work = true;
    for (size_t i = 0; i < KB_COUNT(parts); i++) {
        if (parts[i].examine == examine_checks && !can_check)
            continue; /* it would fail for the same cause */
        bool works = examine_apart(parts[i].name, parts[i].examine) != HEALTH_FAILED;
        all_work &= works;
        can_check &= works || !parts[i].is_required;
    }
    printer out = printer_for(stdout);
    printer_newline(&out);
    if (!can_check)
        printer_line(&out, STYLE_BAD, "Exercises cannot be checked until that is fixed.");
    else if (!all_work)
        printer_line(&out, STYLE_WARN, "You can do the exercises: they need only host and sim.");
    else
        printer_line(&out, STYLE_GOOD,
                     "You have all that the exercises need. Real devices are optional.");
    return all_work ? EXIT_PASS : EXIT_FAULT;
}

const cli_command doctor_command = {
    .name = "doctor",
    .arguments = "",
    .summary = "Tries each back end and kind of check, and names the fix for what fails",
    .details = "Example:\n"
               "  kernelbook doctor\n\n"
               "Exit status: 1 if something failed, else 0. An absent device is no failure.\n",
    .run = run_doctor,
};
