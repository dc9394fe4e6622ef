/* What the CUDA and OpenCL layers share: their device, their launches, and all that they tell the
 * user. They print to standard error, and also append to the record (compat.h). The callers
 * serialise their calls. */
#ifndef KB_COMPAT_COMMON_COMMON_H
#define KB_COMPAT_COMMON_COMMON_H

#include "compat/common/pages.h"
#include "compat/common/traps.h"
#include "compat/compat.h"

/* A line of the program. With no file, the program's name stands in. */
typedef struct {
    const char *file;
    unsigned line;
} kb_compat_site;

/* ---- device.c ---- */

/* The process's one device, opened on first use and never closed: `sim`, or `remote` under the
 * judge. NULL if it cannot be opened, which is reported as not checked. */
kb_device *kb_compat_device(void);

/* The same if it is in this process, and is open already; else NULL. */
const kb_device *kb_compat_open_simulator(void);

/* Whether the device is in this process, so that sim.h applies to it. */
bool kb_compat_is_local(void);
bool kb_compat_checks(void);

/* kb_launch(), with progress and the profile. Pass its status to kb_compat_settle(). */
kb_status kb_compat_launch(kb_kernel *kernel, const kb_launch_desc *desc);

/* Call it with the status of each runtime call that seemed valid, even KB_OK. It reports findings
 * and warnings; any other failure but KB_INVALID, KB_NO_MEMORY, KB_NOT_FOUND and KB_BUILD_FAILED,
 * which are left to the caller, is reported as not checked. `complete` first adds to each finding
 * what only the API's layer knows, or clears its kind to drop it. Returns the cause of the fault
 * that a GPU would have stopped at, else of the first, else KB_CAUSES. */
kb_cause kb_compat_settle(kb_status status, void (*complete)(kb_finding *finding));

/* ---- waits.c ---- */

/* Call them as the program enters a call, and leaves it. Traps are lifted in between. */
void kb_compat_enter(void);
void kb_compat_leave(kb_api api);
void kb_compat_note_clock(const void *return_address);

/* Gives the warnings that only the program's end can, if its last call was to that API. `path_of`
 * restores a call's folders. */
void kb_compat_review(kb_api api, const char *(*path_of)(const char *file, unsigned line));

/* ---- held.c ---- */

/* For the simulator's findings. Some warnings are kept until it is clear that they apply. */
void kb_compat_tell_or_hold(const kb_finding *finding);
void kb_compat_release_warnings(void);

/* ---- allowed.c ---- */

const kb_sim_allowance *kb_compat_allowances(size_t *count);
bool kb_compat_allows(const kb_finding *finding);

/* ---- record.c ---- */

typedef enum {
    KB_ENTRY_OPENED,  /* the device has been opened; no contents */
    KB_ENTRY_FINDING, /* a kb_finding */
    KB_ENTRY_SOURCE,  /* a name, a NUL and the text */
    KB_ENTRY_COST,    /* a kb_launch_cost, of a kernel's slowest launch so far */
    KB_ENTRY_LAUNCH,  /* a kb_compat_launches, to be added to that kernel's */
} kb_entry_kind;

/* Does nothing unless KB_COMPAT_RECORD is set. */
void kb_record_append(kb_entry_kind kind, const void *contents, size_t size);

/* ---- report.c ---- */

/* Records a finding, and prints "FILE:LINE: KIND: message", the lines of source and the advice.
 * It drops a repeat of one kind at one line, what is allowed, and what may only follow from
 * something that we have refused to run. */
void kb_compat_tell(kb_finding finding);

/* For a refusal that someone else tells of. */
void kb_compat_note_refusal(void);

/* Whether its kind has been told at its line, and not as a warning. */
bool kb_compat_was_a_finding(const kb_finding *warning);

/* For a launch that was refused or stopped. */
void kb_compat_note_lost_launch(void);
bool kb_compat_has_lost_launch(void);

/* Whether there has been that, or a finding after which outputs may be missing. */
bool kb_compat_has_spoiled_results(void);

/* The same for one place. After the cause come the initialisers of its facts. */
void kb_compat_report(kb_compat_site site, kb_cause cause, const kb_facts *facts);
#define KB_COMPAT_REPORT(site, cause, ...) kb_compat_report(site, cause, &(kb_facts){__VA_ARGS__})

/* Call it whenever the program reads a time. It speaks only once. */
void kb_compat_say_modelled(void);

/* Gives the text of a source that is in no file, for findings and the profile. It is copied. */
void kb_compat_add_source(const char *name, const char *text);

/* The malloc'd text of a line of a source or a file; NULL if there is none. */
char *kb_compat_source_line(kb_compat_site site);

/* ---- caller.c ---- */

/* The line that holds an instruction, such as __builtin_return_address(0) - 1, from the program's
 * debug information. It starts addr2line, so ask only when there is something to report. Inlined
 * code from system headers counts as its caller's. The file is never freed. */
kb_compat_site kb_compat_site_of(const void *instruction);

#endif
