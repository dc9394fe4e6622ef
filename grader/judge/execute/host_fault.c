/* Explains why a host process ended before it had answered. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/execute/internal.h"

enum { MAX_FRAMES = 16 };

typedef struct {
    const char *asan_name;
    verdict verdict;
    kb_finding_kind kind;
    const char *what, *advice;
} sanitizer_error;

#define CHECK_SIZES "Check the index against the length, and that sizes in bytes use sizeof."

static const sanitizer_error ERRORS[] = {
    {"heap-buffer-overflow", VERDICT_UNSAFE, KB_FINDING_OUT_OF_BOUNDS,
     "goes outside a block of memory", CHECK_SIZES},
    {"stack-buffer-", VERDICT_UNSAFE, KB_FINDING_OUT_OF_BOUNDS, "goes outside a local variable",
     CHECK_SIZES},
    {"dynamic-stack-buffer-", VERDICT_UNSAFE, KB_FINDING_OUT_OF_BOUNDS,
     "goes outside a local array", CHECK_SIZES},
    {"global-buffer-overflow", VERDICT_UNSAFE, KB_FINDING_OUT_OF_BOUNDS,
     "goes outside a static variable", CHECK_SIZES},
    {"heap-use-after-free", VERDICT_UNSAFE, KB_FINDING_USE_AFTER_FREE,
     "uses memory that has been freed", "Free or destroy it only after its last use."},
    {"stack-use-after-", VERDICT_UNSAFE, KB_FINDING_USE_AFTER_FREE,
     "uses a local variable whose block has ended", "Declare it where it outlives that use."},
    {"attempting double-free", VERDICT_UNSAFE, KB_FINDING_INVALID_FREE,
     "frees the same memory twice",
     "Free each block once, and leave the caller's arrays to the caller."},
    {"attempting free", VERDICT_UNSAFE, KB_FINDING_INVALID_FREE,
     "frees what malloc() did not return", "Free only what you allocated."},
    {"stack-overflow", VERDICT_CRASH, KB_FINDING_CRASH, "overflows its stack",
     "Look for endless recursion, and put large arrays on the heap."},
    {"SEGV", VERDICT_CRASH, KB_FINDING_CRASH, "follows a null or wild pointer",
     "Check each call's status before you use what it returned."},
    /* The check of array bounds, which sees what jumps over ASan's margins, ends in a trap. */
    {"ILL", VERDICT_UNSAFE, KB_FINDING_OUT_OF_BOUNDS, "indexes outside an array", CHECK_SIZES},
    {"TRAP", VERDICT_UNSAFE, KB_FINDING_OUT_OF_BOUNDS, "indexes outside an array", CHECK_SIZES},
    {"FPE", VERDICT_CRASH, KB_FINDING_DIVISION_BY_ZERO, "divides an integer by zero", NULL},
    {"ABRT", VERDICT_CRASH, KB_FINDING_CRASH, "aborts, or fails an assert()", NULL},
    {"", VERDICT_CRASH, KB_FINDING_CRASH, "misuses memory", NULL},
};

/* The innermost line of the learner's file in the first stack after `report`; 0 if none. */
static unsigned find_line(const submission *s, const char *report)
{
    char addresses[MAX_FRAMES][24];
    const char *argv[MAX_FRAMES + 4] = {"addr2line", "-e", basename(s->host_program)};
    const char *at = strstr(report, "#0 0x");
    const char *end = at ? strstr(at, "\n\n") : NULL;
    size_t frames = 0;
    for (; end && frames < MAX_FRAMES && (at = strchr(at, '#')) && at < end; at++)
        if (sscanf(at, "#%*[0-9] %23[0-9a-fx]", addresses[frames]) == 1) {
            argv[3 + frames] = addresses[frames];
            frames++;
        }
    char *folder = kb_parent_dir(s->host_program);
    confine_desc desc = {
        .argv = argv,
        .scratch = folder,
        .limits = {.cpu_seconds = 5, .wall_seconds = 60, .memory = 1 << 29},
    };
    confine_result run = {0};
    char *prefix = kb_format("/%s:", s->host.name);
    const char *found = frames > 0 && confine_run(&desc, &run) == KB_OK
                            ? strstr(kb_text_string(&run.output), prefix)
                            : NULL;
    unsigned line = found ? (unsigned)strtoul(found + strlen(prefix), NULL, 10) : 0;
    free(prefix);
    free(folder);
    confine_result_free(&run);
    return line;
}

/* Appends the sizes of the access and of the block, as far as the report gives them. */
static void describe_access(const char *report, kb_text *out)
{
    const char *write = strstr(report, "WRITE of size ");
    const char *access = write ? write : strstr(report, "READ of size ");
    if (!access)
        return;
    kb_text_printf(out, ": it %s %lu bytes", write ? "writes" : "reads",
                   strtoul(strstr(access, "size ") + strlen("size "), NULL, 10));
    const char *region = strstr(report, "-byte region");
    if (!region)
        return;
    while (region[-1] != ' ')
        region--;
    bool is_before = strstr(report, " bytes to the left of ") || strstr(report, " bytes before ");
    const char *where = strstr(report, "freed by thread") ? "in"
                        : is_before                       ? "from before the start of"
                                                          : "that reach past the end of";
    kb_text_printf(out, " %s a block of %lu", where, strtoul(region, NULL, 10));
}

static bool decide_sanitizer_error(const submission *s, const char *report, decision *d)
{
    const sanitizer_error *error = ERRORS;
    while (!kb_starts_with(report, error->asan_name))
        error++;
    kb_text access = {0};
    describe_access(report, &access);
    decide(d, error->verdict, error->kind, "the host code %s%s", error->what,
           kb_text_string(&access));
    kb_text_free(&access);
    point_at(d, &s->host, find_line(s, report));
    const char *freed = strstr(report, "freed by thread");
    unsigned freed_line = freed ? find_line(s, freed) : 0;
    if (freed_line)
        finding_add_place(decision_latest(d), &s->host, freed_line, 0, "it was freed here");
    return error->advice && advise(d, "%s", error->advice);
}

static void decide_ending(const confine_result *end, decision *d)
{
    if (end->end == CONFINE_TIMEOUT)
        decide(d, VERDICT_TIMEOUT, KB_FINDING_TIMEOUT,
               "the host code was still running after %d seconds of CPU time", HOST_CPU_SECONDS);
    else if (end->end == CONFINE_MEMORY)
        decide(d, VERDICT_CRASH, KB_FINDING_MEMORY_LIMIT,
               "the host code used more than %d MiB of memory", HOST_MEMORY_MIB);
    else if (end->end == CONFINE_FLOOD)
        decide(d, VERDICT_CRASH, KB_FINDING_OUTPUT_LIMIT,
               "the host code wrote more than 1 MiB of output or to one file, or %d MiB of files",
               HOST_DISK_MIB);
    else if (end->end == CONFINE_CROWD)
        decide(d, VERDICT_CRASH, KB_FINDING_THREAD_LIMIT,
               "the host code started more than %d threads", HOST_THREADS);
    else if (end->end == CONFINE_SIGNALED)
        decide(d, VERDICT_CRASH, KB_FINDING_CRASH, "the host code crashed: %s",
               strsignal(end->signal));
    else if (end->end == CONFINE_EXITED)
        decide(d, VERDICT_CRASH, KB_FINDING_CRASH,
               "the host code ended the program, with status %d, instead of returning",
               end->exit_code);
    else if (end->end == CONFINE_IDLE ||
             end->runnable_seconds < HOST_SILENT_SECONDS - HOST_IDLE_SECONDS)
        decide(d, VERDICT_TIMEOUT, KB_FINDING_TIMEOUT,
               "the host code waits for something that never comes");
    else
        decide_not_checked(d, "this machine is too busy to run the host code in time");
}

bool decide_host_fault(const submission *s, const confine_result *end, decision *d)
{
    static const char marker[] = "ERROR: AddressSanitizer: ";
    const char *errors = kb_text_string(&end->errors);
    if (!s->own_host)
        return decide_not_checked(d, "the exercise's own host program failed: %.500s", errors);
    const char *report = strstr(errors, marker);
    if (report)
        return decide_sanitizer_error(s, report + strlen(marker), d);
    decide_ending(end, d);
    return point_at(d, &s->host, 0);
}
