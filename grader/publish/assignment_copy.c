#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "publish/parts.h"

/* Well within what a line of a course file holds. */
enum { LONGEST_TITLE = 160 };

const char *assignment_label(const assignment *a)
{
    return a->name ? a->name : "kernelbook";
}

char *extra_packages(const assignment *a)
{
    kb_text packages = {0};
    for (size_t i = 0; i < a->count; i++)
        if (a->exercises[i].exercise->packages)
            kb_text_printf(&packages, " %s", a->exercises[i].exercise->packages);
    return kb_text_take(&packages);
}

static void write_terms(kb_text *out, const assignment *a, const char *time_zone)
{
    size_t length = KB_MIN(strlen(a->title), LONGEST_TITLE);
    while ((a->title[length] & 0xc0) == 0x80)
        length--;
    kb_text_printf(out, "title = %.*s\nvisibility = %s\n", (int)length, a->title,
                   visibility_name(a->shown));
    if (a->has_deadline)
        kb_text_printf(out, "deadline = %s\n", moment_describe(a->deadline, time_zone).text);
}

static void write_late_rule(kb_text *out, const late_rule *late)
{
    kb_text_printf(out, "late = %s\ngrace = %s\n", late_rule_describe(late).text,
                   duration_describe(late->grace).text);
    if (late->limit > 0)
        kb_text_printf(out, "late_limit = %s\n", duration_describe(late->limit).text);
}

static void write_exercise(kb_text *out, const char *label, const assigned_exercise *assigned)
{
    kb_text_printf(out, "\n[exercise: %s/%s]\npoints = %.10g\nlanguages =%s%s\n", label,
                   assigned->exercise->name, assigned->points,
                   assigned->languages & KB_OPENCL ? " cl" : "",
                   assigned->languages & KB_CUDA ? " cu" : "");
    if (assigned->points > 0)
        kb_text_printf(out, "speed_weight = %.15g%%\n",
                       100 * (assigned->speed_points / assigned->points));
    for (size_t i = 0; i < assigned->credit_count; i++)
        kb_text_printf(out, "%s    %s: %.15g%%\n", i ? "" : "partial_credit =\n",
                       assigned->credits[i].group, 100 * assigned->credits[i].share);
    if (assigned->credits_cases)
        kb_text_printf(out, "    per case\nunsafe_credit = %.15g%%\n",
                       100 * assigned->unsafe_share);
}

void copy_assignment(draft *s, const char *folder, const assignment *a, const char *time_zone)
{
    kb_text text = {0};
    kb_text_printf(&text, "[course]\nformat = %d\n", COURSE_FORMAT);
    write_late_rule(&text, &a->late);
    kb_text_printf(&text, "\n[assignment: %s]\n", assignment_label(a));
    write_terms(&text, a, time_zone);
    kb_text_printf(&text, "exercises =\n");
    for (size_t i = 0; i < a->count; i++)
        kb_text_printf(&text, "    %s\n", a->exercises[i].exercise->name);
    for (size_t i = 0; i < a->count; i++)
        write_exercise(&text, assignment_label(a), &a->exercises[i]);
    draft_write(s, folder, COURSE_FILE_NAME, &text);
    kb_text_free(&text);
}
