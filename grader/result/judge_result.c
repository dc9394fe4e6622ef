#include "result/judge_result.h"

#include <stdlib.h>

const char *verdict_name(verdict value)
{
    static const char *const names[VERDICT_COUNT] = {
        "pass", "wrong", "unsafe", "compile-error", "crash", "timeout", "missing", "not-checked",
    };
    return names[value];
}

const char *check_name(unsigned check)
{
    static const char *const names[] = {
        "outputs", "safety", "full-size", "host-memory", "rules", "device", "speed",
    };
    return names[__builtin_ctz(check)];
}

void judge_result_free(judge_result *result)
{
    free(result->exercise);
    free(result->device);
    free(result->device_name);
    free(result->compiler);
    free(result->checked_size);
    free(result->speed.gpu);
    free(result->speed.size);
    free(result->speed.bottleneck);
    for (size_t i = 0; i < result->finding_count; i++)
        kb_finding_free(&result->findings[i]);
    free(result->findings);
    for (size_t i = 0; i < result->warning_count; i++)
        kb_finding_free(&result->warnings[i]);
    free(result->warnings);
    for (size_t i = 0; i < result->note_count; i++)
        free(result->notes[i]);
    free(result->notes);
    guess_list_free(&result->guesses);
    for (size_t i = 0; i < result->group_count; i++)
        free(result->groups[i].name);
    free(result->groups);
    free(result->output);
    *result = (judge_result){0};
}
