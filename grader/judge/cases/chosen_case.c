/* The one case that --case or --size asks for. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "exercise/exercise.h"
#include "judge/cases/cases.h"

enum { MAX_SIZE = 1 << 30 };

static kb_status find_case(const exercise *ex, const char *name, exercise_case *out)
{
    kb_text names = {0};
    const exercise_case *speed[] = {&ex->smaller[0], &ex->smaller[1], &ex->full};
    for (size_t i = 0; i < ex->case_count + KB_COUNT(speed); i++) {
        const exercise_case *c = i < ex->case_count ? &ex->cases[i] : speed[i - ex->case_count];
        if (c->hidden || !*c->name)
            continue;
        if (strcmp(c->name, name) == 0) {
            kb_text_free(&names);
            *out = *c;
            return KB_OK;
        }
        kb_text_printf(&names, "%s%s", names.length ? ", " : "", c->name);
    }
    kb_fail(KB_INVALID, "%s has no visible case \"%s\"; it has %s", ex->name, name, names.data);
    kb_text_free(&names);
    return KB_INVALID;
}

static kb_status set_size(case_param *param, double value)
{
    if (!(value >= 1 && value <= MAX_SIZE && value == floor(value)))
        return kb_fail(KB_INVALID, "%s must be a whole number from 1 to %d", param->name, MAX_SIZE);
    param->value = value;
    return KB_OK;
}

static kb_status set_named_sizes(const char *text, exercise_case *c)
{
    exercise_case given = {0};
    KB_TRY(case_parse_params(text, &given));
    for (size_t i = 0; i < given.param_count; i++) {
        const case_param *known = exercise_case_param(c, given.params[i].name);
        if (!known || !case_param_is_size(known))
            return kb_fail(KB_INVALID, "there is no size named \"%s\"", given.params[i].name);
        KB_TRY(set_size(&c->params[known - c->params], given.params[i].value));
    }
    return KB_OK;
}

/* One number sets every size; several, joined by x, set one each. */
static kb_status set_sizes_in_order(const char *text, exercise_case *c)
{
    const char *at = text;
    bool is_single = !strchr(text, 'x'), is_complete = false;
    for (size_t i = 0; i < c->param_count; i++) {
        if (!case_param_is_size(&c->params[i]))
            continue;
        char *end = NULL;
        KB_TRY(set_size(&c->params[i], (double)strtoll(at, &end, 10)));
        is_complete = *end == '\0';
        at = is_single ? text : end + (*end == 'x');
    }
    return is_complete ? KB_OK : kb_fail(KB_INVALID, "that is not one number for each size");
}

kb_status choose_case(const judge_request *request, exercise_case *out)
{
    const exercise *ex = request->exercise;
    *out = ex->cases[0];
    if (request->case_name)
        KB_TRY(find_case(ex, request->case_name, out));
    if (!request->size)
        return KB_OK;
    char *example = exercise_case_describe(out);
    kb_status status = strchr(request->size, '=') ? set_named_sizes(request->size, out)
                                                  : set_sizes_in_order(request->size, out);
    if (status != KB_OK)
        kb_fail(status, "--size %s: %s (a case of %s has %s)", request->size, kb_last_error(),
                ex->name, example);
    free(example);
    out->name[0] = '\0';
    out->is_large = false;
    snprintf(out->group, sizeof out->group, "the size asked for");
    return status;
}
