/* What the two doors share: their device, their launches, and all that they tell the user.
 *
 * A door lives in the user's own process. It prints to standard error, and also appends to the
 * record (record.h), from which `kernelbook run` or the judge learns what happened. The callers
 * serialise their calls. */
#ifndef KB_COMPAT_COMMON_COMMON_H
#define KB_COMPAT_COMMON_COMMON_H

#include "sim/sim.h"

/* Whoever starts the program sets these; all are optional. */
#define KB_COMPAT_RECORD "KB_COMPAT_RECORD"       /* the record's path */
#define KB_COMPAT_PROFILE "KB_COMPAT_PROFILE"     /* if set, every launch is costed and recorded */
#define KB_COMPAT_NO_CHECKS "KB_COMPAT_NO_CHECKS" /* if set, kernels run optimised and unchecked   \
                                                   */
#define KB_COMPAT_SOCKET "KB_COMPAT_SOCKET"       /* the descriptor of a server to use, not `sim` */

/* ---- device.c ---- */

/* The process's one device, opened on first use and never closed: `sim`, or `remote` under the
 * judge. NULL if it cannot be opened, which is reported as not checked. */
kb_device *kb_compat_device(void);

/* Whether the device is in this process, so that sim.h applies to it. */
bool kb_compat_is_local(void);
bool kb_compat_checks(void);

/* kb_launch(), with progress and the profile. Pass its status to kb_compat_settle(). */
kb_status kb_compat_launch(kb_kernel *kernel, const kb_launch_desc *desc);

/* Call it with the status of each runtime call that the door believed to be valid. It reports a
 * kernel's findings and hazards between queues; any other failure but KB_INVALID, KB_NO_MEMORY,
 * KB_NOT_FOUND and KB_BUILD_FAILED, which are left to the door, is reported as not checked.
 * Returns the first finding's kind, or KB_FINDING_KINDS. */
kb_finding_kind kb_compat_settle(kb_status status);

/* Lets a door put a finding's advice in its own API's words, before it is reported. */
void kb_compat_reword(void (*reword)(kb_finding *finding));

/* ---- report.c ---- */

typedef enum {
    KB_COMPAT_WARNING,     /* changes no exit status */
    KB_COMPAT_FINDING,     /* the program's fault */
    KB_COMPAT_NOT_CHECKED, /* our limit; its kind is "not-checked" */
} kb_compat_level;

/* Plain data, as it is stored in the record. */
typedef struct {
    kb_compat_level level;
    char kind[32];
    unsigned place_count;
    kb_finding_place places[2];
    char message[640], advice[400];
} kb_compat_note;

/* A line of the program. With no file, the program's name stands in. */
typedef struct {
    const char *file;
    unsigned line;
} kb_compat_site;

/* Prints "FILE:LINE: KIND: message", the lines of source and the advice. A repeat of one kind at
 * one line is dropped. */
void kb_compat_tell(const kb_compat_note *note);

/* The same for one place. `advice` may be NULL. The kinds for a host's mistakes are out-of-bounds,
 * wrong-direction, host-pointer, device-pointer, use-after-free, invalid-free, unchecked-error
 * and, as a warning, leak. */
void kb_compat_report(kb_compat_level level, kb_compat_site site, const char *kind,
                      const char *advice, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

/* Reports "the simulator does not support WHAT" as not checked. */
void kb_compat_unsupported(kb_compat_site site, const char *what);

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
