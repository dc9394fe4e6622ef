#include "result/results.h"

#include "base/base.h"

void result_note(judge_result *result, const char *format, ...)
{
    char **note = KB_PUSH(result->notes, result->note_count);
    *note = KB_FORMAT_ARGUMENTS(format);
}

/* What we could not check may be right, so it outranks what is known to be wrong. */
static int rank_of(verdict value)
{
    return value == VERDICT_PASS ? 2 : value == VERDICT_NOT_CHECKED;
}

bool result_is_better(const judge_result *a, const judge_result *b)
{
    if (rank_of(a->verdict) != rank_of(b->verdict))
        return rank_of(a->verdict) > rank_of(b->verdict);
    return a->score > b->score;
}
