/* What the files that word a finding share. */
#ifndef KB_DIAGNOSTIC_WORDING_H
#define KB_DIAGNOSTIC_WORDING_H

#include "diagnostic/diagnostic.h"

/* phrases.c: appends the phrase of that name. False if there is none. */
bool kb_append_phrase(kb_text *out, const kb_finding *finding, const char *name);
bool kb_in_one_group(const kb_finding *finding);

/* advice.c: each chooses a template from the facts. */
typedef kb_quotation kb_adviser(const kb_finding *finding);
kb_adviser kb_advise_on_bounds, kb_advise_on_alignment, kb_advise_on_race, kb_advise_on_unset,
    kb_advise_on_queues, kb_advise_on_reuse, kb_advise_on_direction, kb_advise_on_memset,
    kb_advise_on_unwritten;

#endif
