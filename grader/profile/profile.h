/* Shows where a right kernel spends its modelled time, in the words of its language.
 *
 * Give it what judge_profile() found, or the record of a whole program's run. view.c works out
 * the figures and sentences once; text.c and html.c only lay them out. */
#ifndef GRADER_PROFILE_PROFILE_H
#define GRADER_PROFILE_PROFILE_H

#include "base/base.h"
#include "compat/compat.h"
#include "judge/judge.h"
#include "term/term.h"

/* The source with its costs beside each line, the occupancy and the bottleneck. */
void profile_print(printer *out, const judge_result *result, const judge_costs *costs);

/* The same for each kernel that a whole program launched. */
void profile_print_record(printer *out, const kb_record *record);

/* Appends one self-contained page that adds a roofline and pictures of the accesses. */
void profile_html(kb_text *out, const judge_result *result, const judge_costs *costs);

/* The same for a whole program, below the record's findings, which are given worded. */
void profile_record_html(kb_text *out, const char *title, const kb_record *record,
                         const kb_finding *findings);

#endif
