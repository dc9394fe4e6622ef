/* The runtime holds a read's bytes back until the host waits, so reading them early gives a wrong
 * result. To say so, and where, the destination's whole pages are closed meanwhile, and the
 * rest is trapped. */
#include <execinfo.h>
#include <signal.h>

#include "compat/opencl/commands.h"

enum { MAX_GUARDS = 64, MAX_FRAMES = 16 };

typedef struct {
    cl_event read; /* NULL if the guard is free */
    char *start;
    size_t size;
    volatile sig_atomic_t frame_count; /* not 0 once it has been hit */
    void *frames[MAX_FRAMES];
    const void *instruction;
} guard;

static guard guards[MAX_GUARDS];
static bool are_set;

static cl_event *reads; /* all that are not seen, with a guard or without */
static size_t read_count;

static kb_signal_outcome on_fault(int number, char *address, const void *instruction)
{
    for (guard *g = guards; number == SIGSEGV && g < guards + MAX_GUARDS; g++)
        if (g->read && (size_t)(address - g->start) < g->size &&
            kb_pages_protect(g->start, g->size, KB_PAGES_OPEN)) {
            if (!g->frame_count) { /* a trap at its edge may have come first */
                g->instruction = instruction;
                g->frame_count = backtrace(g->frames, MAX_FRAMES);
            }
            return KB_SIGNAL_RESUME;
        }
    return KB_SIGNAL_PASS_ON;
}

static void on_trap(void *context, const char *address, bool is_store)
{
    (void)address;
    (void)is_store;
    guard *g = context;
    if (g->read && !g->frame_count)
        g->frame_count = backtrace(g->frames, MAX_FRAMES);
}

void icd_watch_read(cl_event read)
{
    uintptr_t page = kb_page_size(), result = (uintptr_t)read->work->host;
    uintptr_t start = (result + page - 1) / page * page;
    uintptr_t end = (result + read->work->host_size) / page * page;
    if (!read->uses_program_memory)
        return;
    ICD_APPEND(reads, read_count, read);
    for (guard *g = guards; kb_compat_checks() && g < guards + MAX_GUARDS; g++)
        if (!g->read) {
            *g = (guard){read, (char *)start, start < end ? end - start : 0};
            kb_trap_edges(read->work->host, read->work->host_size, on_trap, g);
            if (g->size)
                kb_watch_signal(SIGSEGV, on_fault);
            return;
        }
}

void icd_unwatch_read(cl_event read)
{
    if (read->engine != KB_LANE_DOWNLOAD)
        return;
    for (guard *g = guards; g < guards + MAX_GUARDS; g++)
        if (g->read == read) {
            g->read = NULL;
            kb_traps_clear(g);
        }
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
    int first = 0; /* past the signal handlers' frames */
    while (hit->instruction && first < hit->frame_count && hit->frames[first] != hit->instruction)
        first++;
    if (hit->instruction && first < hit->frame_count) /* as if it were a return address */
        hit->frames[first] = (char *)hit->instruction + 1;
    icd_site *use = icd_site_of_frames(hit->frames + first, (size_t)(hit->frame_count - first));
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
            kb_pages_protect(g->start, g->size, KB_PAGES_OPEN);
    for (guard *g = guards; g < guards + MAX_GUARDS; g++)
        if (g->read && g->frame_count)
            report_hit(g);
}

void icd_set_guards(void)
{
    for (guard *g = guards; read_count > 0 && g < guards + MAX_GUARDS; g++)
        if (g->read) {
            kb_pages_protect(g->start, g->size, KB_PAGES_CLOSED);
            are_set = true;
        }
}

void icd_report_unseen_reads(void)
{
    for (size_t i = 0; i < read_count; i++)
        KB_COMPAT_REPORT(icd_line_of(reads[i]->object.made), KB_CAUSE_RESULT_NOT_AWAITED,
                         .subject = name_of(reads[i]));
}
