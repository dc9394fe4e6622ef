/* What holds for every child of this process, on top of its confine_desc.
 *
 * Self-study guards against accidents. Grading guards against an opponent, and so is strict: a
 * child sees only the toolchain, makes only listed system calls, has every limit, and is never
 * root. docs/threat-model.md has the whole account. Set the policy before starting any thread that
 * starts children. */
#ifndef KB_CONFINE_POLICY_H
#define KB_CONFINE_POLICY_H

#include "confine/child.h"

/* Makes every later child strict, and tries one that must read `tools`, a list that ends with NULL.
 * Gives the CONFINE_ bits that it got; from then on a child that lacks one is not started. */
unsigned confine_become_strict(const char *const *tools);
bool confine_is_strict(void);

/* Whether only Landlock is missing, and each child gets a user of its own, so that files' modes
 * could do its work. */
bool confine_could_rely_on_modes(void);

/* If so: has a child try each of `secrets`, a list that ends with NULL, and guarantees
 * CONFINE_FILE_MODES if it can use none. KB_UNSUPPORTED otherwise, with a line for each that it
 * can. */
kb_status confine_rely_on_modes(const char *const *secrets);

/* The protections that are neither among `held` nor stood in for. */
unsigned confine_lacking(unsigned held);

/* Those bits; 0 unless the policy is strict. */
unsigned confine_guaranteed(void);

/* The limits that a child gets: under the strict policy, none of space is left at zero. */
confine_limits confine_limits_for(const confine_desc *desc);

/* Keeps a file or folder from children that may read a folder around it. Accepts NULL. */
void confine_conceal(const char *path);

/* Their real paths, up to a NULL; may be NULL. */
const char *const *confine_concealed(void);

/* "landlock", "seccomp", "limits", "unprivileged" or "file-modes", for one bit. */
const char *confine_protection_name(unsigned bit);

/* What student code can do without that one, and what brings it. */
const char *confine_protection_advice(unsigned bit);

#endif
