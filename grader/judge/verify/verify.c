/* judge_verify(): checks the answers whose verdicts are known. */
#include <stdlib.h>

#include "base/base.h"
#include "judge/verify/test_answers.h"

enum { VERIFY_SEED = 1, FEWEST_MISTAKES = 2 };

typedef struct {
    const exercise *ex;
    const verify_options *options;
    size_t failures;
    judge_result result; /* the latest */
} verifier;

static void tell(verifier *v, verify_outcome outcome, const char *claim, const char *detail)
{
    v->failures += outcome == VERIFY_FAILED;
    verify_step step = {v->ex, claim, outcome, outcome == VERIFY_OK ? "" : detail};
    if (v->options->on_step)
        v->options->on_step(v->options->context, &step);
}

static const judge_result *submit(verifier *v, judge_request request)
{
    judge_result_free(&v->result);
    request.exercise = v->ex;
    request.seed = VERIFY_SEED;
    request.stop_early = true;
    if (judge_check(&request, &v->result) != KB_OK) {
        v->result.verdict = VERDICT_NOT_CHECKED;
        *KB_PUSH(v->result.findings, v->result.finding_count) =
            (kb_finding){.kind = KB_FINDING_USAGE, .message = kb_strdup(kb_last_error())};
    }
    return &v->result;
}

/* Reports a claim about the latest result. */
__attribute__((format(printf, 3, 4))) static void claim(verifier *v, verify_outcome outcome,
                                                        const char *format, ...)
{
    const judge_result *result = &v->result;
    kb_text detail = {0};
    kb_text_printf(&detail, "got %s, %g of %g", verdict_name(result->verdict), result->score,
                   result->max_score);
    if (result->finding_count > 0) {
        const kb_finding *first = result->findings;
        kb_text_printf(&detail, "; line %u: %s: %s", first->places[0].line, kb_finding_name(first),
                       first->message);
    }
    char *text = NULL;
    text = KB_FORMAT_ARGUMENTS(format);
    tell(v, outcome, text, detail.data);
    free(text);
    kb_text_free(&detail);
}

static verify_outcome holds(bool condition)
{
    return condition ? VERIFY_OK : VERIFY_FAILED;
}

static bool runs_and_fails(const judge_result *result)
{
    return result->verdict == VERDICT_WRONG || result->verdict == VERDICT_UNSAFE ||
           result->verdict == VERDICT_CRASH;
}

static void verify_on_device(verifier *v, judge_request solution)
{
    solution.device = v->options->device ? v->options->device : "opencl";
    solution.skip_speed = solution.skip_large = true;
    bool is_cuda = kb_starts_with(solution.device, "cuda");
    if (v->options->sim_only || v->ex->sim_only || is_cuda != (solution.language == KB_CUDA))
        return;
    const judge_result *result = submit(v, solution);
    bool is_absent = result->verdict == VERDICT_NOT_CHECKED && !result->device_name;
    claim(v, is_absent ? VERIFY_SKIPPED : holds(result->verdict == VERDICT_PASS),
          "the .%s solution passes on %s", exercise_extension(solution.language), solution.device);
}

static void verify_language(verifier *v, kb_language language)
{
    const char *extension = v->ex->has_kernel ? exercise_extension(language) : "c";
    const judge_result *result = submit(v, (judge_request){.language = language});
    claim(v, holds(runs_and_fails(result)), "the .%s starter compiles and fails", extension);

    char *kernel = exercise_solution(v->ex, exercise_extension(language));
    char *host = exercise_solution(v->ex, "c");
    judge_request solution = {.language = language, .kernel_path = kernel, .host_path = host};
    result = submit(v, solution);
    claim(v, holds(result->verdict == VERDICT_PASS && result->score == v->ex->points),
          "the .%s solution earns full marks on sim", extension);
    if (result->checked_size)
        tell(v, VERIFY_SKIPPED, "the solution runs whole at every size",
             result->notes[result->note_count - 1]);
    verify_on_device(v, solution);
    if (v->ex->has_kernel) {
        solution.skip_launches = true;
        claim(v, holds(runs_and_fails(submit(v, solution))), "a .%s kernel that does nothing fails",
              extension);
    }
    free(host);
    free(kernel);
}

static size_t verify_test_answers(verifier *v, const char *folder, bool are_right)
{
    test_answer *all = NULL;
    size_t count = test_answers_list(v->ex, folder, &all);
    for (size_t i = 0; i < count; i++) {
        const test_answer *s = &all[i];
        judge_request request = {
            .language = s->language, .kernel_path = s->kernel_path, .host_path = s->host_path};
        request.skip_large = v->options->is_quick && (are_right || test_answer_should_pass(s));
        const judge_result *result = submit(v, request);
        kb_text text = {0};
        if (are_right)
            kb_text_printf(&text, "%s passes", s->name);
        bool as_expected =
            are_right ? result->verdict == VERDICT_PASS : test_answer_expects(s, result, &text);
        claim(v, holds(as_expected), "%s", text.data);
        kb_text_free(&text);
    }
    test_answers_free(all, count);
    return count;
}

static void verify_contents(verifier *v)
{
    bool has_hints = true;
    for (int number = 1; number <= EXERCISE_HINTS; number++) {
        char *hint = exercise_hint(v->ex, number);
        has_hints = has_hints && hint && *hint;
        free(hint);
    }
    tell(v, holds(has_hints), "README.md has three hints", "one is missing or empty");
    tell(v, holds(v->ex->minutes > 0), "it has an estimated time", "set minutes in exercise.ini");
    tell(v, holds(v->ex->cases[v->ex->case_count - 1].hidden), "it has hidden cases",
         "add hidden.ini beside the solution");
}

size_t judge_verify(const exercise *ex, const verify_options *options)
{
    verifier v = {.ex = ex, .options = options};
    if (!ex->solution_dir) {
        tell(&v, VERIFY_FAILED, "it has a solution", "there is no folder for it under solutions/");
        return v.failures;
    }
    verify_contents(&v);
    if (ex->missing_packages) {
        char *detail = kb_format("this machine lacks %s", ex->missing_packages);
        tell(&v, VERIFY_SKIPPED, "its answers get their verdicts", detail);
        free(detail);
        return v.failures;
    }
    if (ex->languages & KB_OPENCL)
        verify_language(&v, KB_OPENCL);
    if ((ex->languages & KB_CUDA) && (ex->has_kernel || ex->languages == KB_CUDA))
        verify_language(&v, KB_CUDA);
    verify_test_answers(&v, "others", true);
    size_t mistakes = verify_test_answers(&v, "mistakes", false);
    tell(&v, holds(mistakes >= FEWEST_MISTAKES), "it has at least two typical mistakes",
         "add them to mistakes/ beside the solution");
    judge_result_free(&v.result);
    return v.failures;
}
