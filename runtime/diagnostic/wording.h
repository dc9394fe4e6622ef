/* What the files that word a finding share. */
#ifndef KB_DIAGNOSTIC_WORDING_H
#define KB_DIAGNOSTIC_WORDING_H

#include "diagnostic/diagnostic.h"

/* phrases.c: appends the phrase of that name. False if there is none. */
bool kb_append_phrase(kb_text *out, const kb_finding *finding, const char *name);
/* Whether the array whose length is `limit` is one of the object's own dimensions. */
bool kb_leaves_a_row(const kb_facts *facts);

bool kb_in_one_group(const kb_finding *finding);

/* advice.c: each chooses a template from the facts. */
typedef kb_quotation kb_adviser(const kb_finding *finding);
kb_adviser kb_advise_on_bounds, kb_advise_on_alignment, kb_advise_on_race, kb_advise_on_unset,
    kb_advise_on_queues, kb_advise_on_reuse, kb_advise_on_direction, kb_advise_on_memset,
    kb_advise_on_unwritten;
kb_adviser kb_advise_on_inner_array;

#endif
