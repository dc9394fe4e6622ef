/* A case's parameters. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "exercise/exercise.h"

const case_param *exercise_case_param(const exercise_case *c, const char *name)
{
    for (size_t i = 0; i < c->param_count; i++)
        if (strcmp(c->params[i].name, name) == 0)
            return &c->params[i];
    return NULL;
}

kb_status case_set_param(exercise_case *c, const char *name, double value)
{
    const case_param *known = exercise_case_param(c, name);
    size_t index = known ? (size_t)(known - c->params) : c->param_count;
    if (index == EXERCISE_MAX_PARAMS)
        return kb_fail(KB_INVALID, "a case has at most %d parameters", EXERCISE_MAX_PARAMS);
    case_param *param = &c->params[index];
    if (strlen(name) >= sizeof param->name)
        return kb_fail(KB_INVALID, "the parameter name \"%s\" is too long", name);
    snprintf(param->name, sizeof param->name, "%s", name);
    param->value = value;
    c->param_count += known == NULL;
    return KB_OK;
}

kb_status case_parse_params(const char *text, exercise_case *c)
{
    static const char separators[] = " \t,";
    while (*(text += strspn(text, separators))) {
        char name[64];
        int used = 0;
        char *end = NULL;
        double value = NAN;
        if (sscanf(text, "%63[A-Za-z0-9_] =%n", name, &used) == 1 && used > 0)
            value = strtod(text + used, &end);
        if (!end || end == text + used || !isfinite(value) || !strchr(separators, *end))
            return kb_fail(KB_INVALID, "expected name=number at \"%s\"", text);
        KB_TRY(case_set_param(c, name, value));
        text = end;
    }
    return KB_OK;
}

char *exercise_case_describe(const exercise_case *c)
{
    kb_text text = {0};
    for (size_t i = 0; i < c->param_count; i++)
        kb_text_printf(&text, "%s%s = %.15g", i ? ", " : "", c->params[i].name, c->params[i].value);
    if (c->param_count == 0)
        kb_text_printf(&text, "%s", c->name);
    return kb_text_take(&text);
}

bool case_param_is_size(const case_param *param)
{
    return strcmp(param->name, "integers") != 0 && strcmp(param->name, "low") != 0 &&
           strcmp(param->name, "high") != 0;
}

static double common_divisor(double a, double b)
{
    return b == 0 ? a : common_divisor(b, fmod(a, b));
}

bool exercise_case_halve(exercise_case *c, const exercise_case *least)
{
    bool has_shrunk = false;
    for (case_param *param = c->params; param < c->params + c->param_count; param++) {
        const case_param *other = exercise_case_param(least, param->name);
        double lowest = other ? fmax(other->value, 1) : INFINITY;
        if (!case_param_is_size(param) || param->value < 2 * lowest ||
            param->value != floor(param->value) || lowest != floor(lowest))
            continue;
        double unit = common_divisor(param->value, lowest);
        param->value = ceil(param->value / unit / 2) * unit;
        c->name[0] = '\0';
        has_shrunk = true;
    }
    return has_shrunk;
}
