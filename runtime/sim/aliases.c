#include "sim/aliases.h"

#include <stdio.h>

enum { TRIAL_INSTRUCTIONS = 1 << 20 };

/* The objects through which a byte was last written, and through which it was before that. */
typedef struct {
    uint32_t writer, loser;
} byte_state;

typedef struct {
    const sim_code *code;
    byte_state *bytes;
    uint32_t writer, loser; /* of the first loss that is read */
    unsigned site;
} search;

static void follow_access(void *context, const sim_access *access)
{
    search *s = context;
    uint32_t object = access->object;
    if (object > s->code->variables_count || !s->code->variables[object - 1].is_dynamic)
        return;
    for (uint32_t rest = access->mask; rest && !s->loser; rest &= rest - 1) {
        byte_state *first = s->bytes + access->offsets[__builtin_ctz(rest)];
        for (byte_state *byte = first; byte < first + access->size; byte++) {
            if (access->is_write && byte->writer != object)
                *byte = (byte_state){object, byte->writer};
            if (!access->is_write && byte->loser == object)
                *s = (search){s->code, s->bytes, byte->writer, object, access->instruction->site};
        }
    }
}

bool sim_find_aliases(const sim_code *code, const kb_launch_plan *plan, const sim_trial *trial,
                      kb_finding *out)
{
    size_t arrays = 0;
    for (size_t i = 0; i < code->variables_count; i++)
        arrays += code->variables[i].is_dynamic != 0;
    if (arrays < 2)
        return false;
    search s = {code, kb_alloc(plan->dynamic_shared + 1, sizeof(byte_state))};
    trial->run(trial->context, &(uint64_t){0}, 1, TRIAL_INSTRUCTIONS,
               &(sim_observer){.context = &s, .access = follow_access});
    free(s.bytes);
    if (!s.loser)
        return false;

    const sim_variable *lost = &code->variables[s.loser - 1],
                       *other = &code->variables[s.writer - 1];
    const sim_site *read = &code->sites[s.site];
    *out = (kb_finding){.language = KB_CUDA};
    kb_finding_set_cause(out, KB_CAUSE_SHARED_ARRAYS_ALIAS);
    kb_finding_add_line(out, code->data + read->file, read->line);
    out->facts.other_line = kb_line_at(code->data + read->file, read->line);
    snprintf(out->facts.object.name, sizeof out->facts.object.name, "%s", lost->name);
    out->facts.subject = kb_say("%s", other->name);
    return true;
}
