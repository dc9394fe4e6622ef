/* Runs one student's checks again for staff, and shows what their feedback withholds. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/output/output.h"
#include "judge/judge.h"
#include "report/report.h"

enum { HIDDEN_CASES_SHOWN = 3 };

typedef struct {
    exercise revealed; /* a shallow copy, with no case hidden */
    judge_request request;
    printer *out;
} replay;

static void say(printer *out, text_style style, const char *text)
{
    printer_newline(out);
    printer_prose(out, style, 0, text);
    printer_newline(out);
}

static void show_case(const replay *r, const judge_result *result, const exercise_case *c)
{
    char *params = exercise_case_describe(c);
    say(r->out, STYLE_BOLD,
        kb_say("For staff: the %scase %s (%s)", c->hidden ? "hidden " : "", c->name, params).text);
    report_text(r->out, result, NULL);
    free(params);
}

static bool may_have_failed(const judge_result *whole, const exercise_case *c)
{
    for (size_t i = 0; i < whole->group_count; i++)
        if (strcmp(whole->groups[i].name, c->group) == 0)
            return whole->groups[i].status == GROUP_FAILED ||
                   (whole->verdict == VERDICT_NOT_CHECKED &&
                    whole->groups[i].status != GROUP_PASSED);
    return false;
}

static kb_status show_hidden_failures(replay *r, const exercise *ex, const judge_result *whole)
{
    size_t failures = 0;
    kb_text others = {0};
    kb_status status = KB_OK;
    for (const exercise_case *c = ex->cases; c < ex->cases + ex->case_count; c++) {
        if (!c->hidden || !may_have_failed(whole, c))
            continue;
        judge_result result;
        r->request.case_name = c->name;
        if ((status = judge_check(&r->request, &result)) != KB_OK)
            break;
        verdict outcome = result.verdict;
        if (outcome != VERDICT_PASS && failures++ < HIDDEN_CASES_SHOWN)
            show_case(r, &result, c);
        else if (outcome != VERDICT_PASS)
            kb_text_printf(
                &others, "%s%s",
                others.length ? ", " : "These fail too, and --case shows one: ", c->name);
        judge_result_free(&result);
        if (outcome == VERDICT_TIMEOUT || outcome == VERDICT_NOT_CHECKED)
            break;
    }
    if (others.length > 0)
        say(r->out, STYLE_PLAIN, others.data);
    kb_text_free(&others);
    return status;
}

static kb_status show_one_case(replay *r, const exercise *ex, const char *name)
{
    judge_result result;
    r->request.case_name = name;
    KB_TRY(judge_check(&r->request, &result));
    const exercise_case *c = ex->cases;
    while (c < ex->cases + ex->case_count && strcmp(c->name, name) != 0)
        c++;
    if (c < ex->cases + ex->case_count)
        show_case(r, &result, c);
    else /* one of the sizes for speed */
        report_text(r->out, &result, NULL);
    judge_result_free(&result);
    return KB_OK;
}

/* The case of that name; or with NULL, the hidden ones that fail. */
static kb_status show_cases(const exercise *ex, const answer *files, const judge_result *whole,
                            const char *case_name, printer *out)
{
    const tree_file *kernel = files->kernels[whole->language];
    replay r = {*ex,
                {.language = whole->language,
                 .kernel_path = kernel ? kernel->path : NULL,
                 .host_path = files->host ? files->host->path : NULL,
                 .device = whole->device,
                 .seed = whole->seed},
                out};
    r.request.exercise = &r.revealed;
    r.revealed.cases = kb_alloc(ex->case_count, sizeof *ex->cases);
    for (size_t i = 0; i < ex->case_count; i++) {
        r.revealed.cases[i] = ex->cases[i];
        r.revealed.cases[i].hidden = false;
    }
    kb_status status =
        case_name ? show_one_case(&r, ex, case_name) : show_hidden_failures(&r, ex, whole);
    free(r.revealed.cases);
    return status;
}

static void compare_with_stored(const judge_result *now, const judge_result *stored, printer *out)
{
    if (now->verdict == stored->verdict && now->score == stored->score)
        say(out, STYLE_PLAIN, "That is the stored verdict and score.");
    else
        say(out, STYLE_WARN,
            kb_say("The stored result differs: %s, with %s points. The files, the rules or "
                   "kernelbook may have changed; --student grades them afresh.",
                   verdict_name(stored->verdict), points_text(stored->score).text)
                .text);
}

static kb_status replay_exercise(const course *c, const assigned_exercise *assigned,
                                 const hand_in *work, const judge_result *stored,
                                 const char *case_name, printer *out)
{
    graded_exercise again = {0};
    if (!case_name) {
        grading_options options = {stored->seed, stored->device, .counts_cases = true};
        grade_exercise(c, assigned, work, &options, &again);
        printer_newline(out);
        report_graded(out, &again, true);
        compare_with_stored(&again.result, stored, out);
    }
    answer files = answer_find(work, &c->all, assigned);
    kb_status status = KB_OK;
    if (!files.problem)
        status = show_cases(assigned->exercise, &files, case_name ? stored : &again.result,
                            case_name, out);
    else if (case_name)
        status = kb_fail(KB_INVALID, "%s", files.problem);
    answer_free(&files);
    graded_exercise_free(&again);
    return status;
}

kb_status replay_submission(const grading_plan *plan, size_t index, const char *case_name)
{
    const assignment *a = &plan->course->chosen;
    const student_work *work = &plan->roster->submissions[index];
    if (case_name && a->count > 1)
        return kb_fail(KB_INVALID, "--case needs one exercise; name it with --only");
    printer out = printer_for(stdout);
    hand_in files = student_work_open(work, plan->roster->folder);
    char *label = identity_label(work->members);
    size_t found = 0;
    kb_status status = KB_OK;
    for (size_t e = 0; e < a->count && status == KB_OK; e++) {
        uint64_t unused;
        graded_exercise stored;
        if (store_get(plan->store, work->key, a->exercises[e].exercise->name, &unused, &stored)) {
            if (found++ == 0) {
                printer_write(&out, STYLE_BOLD,
                              "Replaying %s. This shows the seed and hidden cases.", label);
                printer_newline(&out);
            }
            status = replay_exercise(plan->course, &a->exercises[e], &files, &stored.result,
                                     case_name, &out);
        }
        graded_exercise_free(&stored);
    }
    if (found == 0)
        status = kb_fail(KB_INVALID, "%s has no result for %s; grade the class first",
                         plan->store->folder, label);
    free(label);
    hand_in_free(&files);
    return status;
}
