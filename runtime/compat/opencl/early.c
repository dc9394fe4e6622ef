/* The runtime holds a read's bytes back until the host waits, so reading them early gives a wrong
 * result. To say so, and where, the whole pages of the destination are protected meanwhile. */
#include <execinfo.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "compat/opencl/commands.h"

enum { MAX_GUARDS = 16, SIGNAL_FRAMES = 2, MAX_FRAMES = 12 };

typedef struct {
    cl_event read; /* NULL if the guard is free */
    char *start;
    size_t size;
    volatile sig_atomic_t frame_count; /* not 0 once it has been hit */
    void *frames[MAX_FRAMES];
} guard;

static guard guards[MAX_GUARDS];
static bool are_set;
static struct sigaction program_handler;

static cl_event *reads; /* all that are not seen, with a guard or without */
static size_t read_count;

static void on_fault(int number, siginfo_t *info, void *context)
{
    for (guard *g = guards; g < guards + MAX_GUARDS; g++)
        if (g->read && !g->frame_count && (size_t)((char *)info->si_addr - g->start) < g->size) {
            mprotect(g->start, g->size, PROT_READ | PROT_WRITE);
            g->frame_count = backtrace(g->frames, MAX_FRAMES);
            return;
        }
    if (program_handler.sa_flags & SA_SIGINFO)
        program_handler.sa_sigaction(number, info, context);
    else /* the fault comes again, and goes there */
        sigaction(SIGSEGV, &program_handler, NULL);
}

static void catch_faults(void)
{
    struct sigaction ours = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK}, old;
    if (sigaction(SIGSEGV, &ours, &old) == 0 && old.sa_sigaction != on_fault)
        program_handler = old;
}

void icd_watch_read(cl_event read)
{
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE), result = (uintptr_t)read->work->host;
    uintptr_t start = (result + page - 1) / page * page;
    uintptr_t end = (result + read->work->host_size) / page * page;
    if (!read->uses_program_memory)
        return;
    ICD_APPEND(reads, read_count, read);
    for (guard *g = guards; start < end && kb_compat_checks() && g < guards + MAX_GUARDS; g++)
        if (!g->read) {
            *g = (guard){read, (char *)start, end - start};
            catch_faults();
            return;
        }
}

void icd_unwatch_read(cl_event read)
{
    if (read->engine != KB_LANE_DOWNLOAD)
        return;
    for (guard *g = guards; g < guards + MAX_GUARDS; g++)
        if (g->read == read)
            g->read = NULL;
    for (size_t i = read_count; i-- > 0;)
        if (reads[i] == read) {
            reads[i] = reads[--read_count];
            break;
        }
}

static kb_phrase name_of(cl_event read)
{
    return kb_say(read->command == CL_COMMAND_MAP_BUFFER ? "map" : "read");
}

static void report_hit(guard *hit)
{
    cl_event read = hit->read;
    void **frames = hit->frames + SIGNAL_FRAMES;
    frames[0] = (char *)frames[0] + 1; /* as if it were a return address */
    icd_site *use = icd_site_of_frames(frames, (size_t)KB_MAX(hit->frame_count - SIGNAL_FRAMES, 0));
    use = icd_line_of(use).file ? use : read->object.made;
    KB_COMPAT_REPORT(icd_line_of(use), KB_CAUSE_RESULT_USED_EARLY, .subject = name_of(read),
                     .other_line = icd_source_line(read->object.made));
    icd_unwatch_read(read);
}

void icd_lift_guards(void)
{
    if (!are_set)
        return;
    are_set = false;
    for (guard *g = guards; g < guards + MAX_GUARDS; g++)
        if (g->read)
            mprotect(g->start, g->size, PROT_READ | PROT_WRITE);
    for (guard *g = guards; g < guards + MAX_GUARDS; g++)
        if (g->read && g->frame_count)
            report_hit(g);
}

void icd_set_guards(void)
{
    for (guard *g = guards; read_count > 0 && g < guards + MAX_GUARDS; g++)
        if (g->read)
            are_set |= mprotect(g->start, g->size, PROT_NONE) == 0;
}

void icd_report_unseen_reads(void)
{
    for (size_t i = 0; i < read_count; i++)
        KB_COMPAT_REPORT(icd_line_of(reads[i]->object.made), KB_CAUSE_RESULT_NOT_AWAITED,
                         .subject = name_of(reads[i]));
}
