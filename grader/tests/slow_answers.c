/* Compares our verdicts with what a GPU did, over answers whose writer had not read the checker.
 * docs/development.md describes the files in answers/. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judging.h"

#define FOLDER "grader/tests/answers/"

enum { FEWEST_ANSWERS = 400 };

typedef struct {
    char *name; /* "add--no-guard" */
    const char *kernel_path, *host_path;
} answer;

static answer *answers;
static size_t answer_count;

/* A kernel and a host file of one name are one answer. */
static void list_answers(void)
{
    static glob_t files;
    glob(FOLDER "*--*", 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i], *name = kb_after(path, FOLDER);
        char *stem = kb_format("%.*s", (int)strcspn(name, "."), name);
        if (answer_count > 0 && strcmp(answers[answer_count - 1].name, stem) == 0)
            free(stem);
        else
            *KB_PUSH(answers, answer_count) = (answer){stem};
        answer *last = &answers[answer_count - 1];
        *(kb_ends_with(path, ".c") ? &last->host_path : &last->kernel_path) = path;
    }
}

/* The word that follows `start` at the beginning of a line of the file; "" if no line has one. */
static kb_phrase word_after(const char *path, const char *start)
{
    kb_text text = {0};
    kb_text_printf(&text, "\n");
    ck_assert_int_eq(kb_read_file(path, KB_MAX_SOURCE_SIZE, &text), KB_OK);
    const char *line = strstr(text.data, kb_say("\n%s ", start).text);
    const char *word = line ? line + strlen(start) + 2 : "";
    kb_phrase found = kb_say("%.*s", (int)strcspn(word, " \n"), word);
    kb_text_free(&text);
    return found;
}

static bool is(kb_phrase word, const char *text)
{
    return strcmp(word.text, text) == 0;
}

static const exercise *exercise_of(const answer *a)
{
    return exercise_named(kb_say("%.*s", (int)(strstr(a->name, "--") - a->name), a->name).text);
}

/* "pass", "fail" or "not-checked". Losing points for a broken rule is failing. */
static const char *outcome_of(const judge_result *result)
{
    if (result->verdict == VERDICT_NOT_CHECKED)
        return verdict_name(result->verdict);
    bool is_right = result->verdict == VERDICT_PASS && result->finding_count == 0;
    return is_right ? "pass" : "fail";
}

START_TEST(a_verdict_agrees_with_the_gpu)
{
    NEEDS_SIMULATOR();
    const answer *a = &answers[_i];
    const exercise *ex = exercise_of(a);
    SKIP_UNLESS(!ex->missing_packages, "a package that its exercise needs is absent");
    const char *source = a->kernel_path ? a->kernel_path : a->host_path;
    kb_phrase on_gpu = word_after(FOLDER "gpu.txt", a->name);
    ck_assert_msg(*on_gpu.text, "%s has not been run on a GPU", a->name);

    const judge_result *result = judged((judge_request){.exercise = ex,
                                                        .kernel_path = a->kernel_path,
                                                        .host_path = a->host_path,
                                                        .seed = 1,
                                                        .stop_early = true});
    const char *ours = outcome_of(result);
    bool gpu_fails = !is(on_gpu, "pass") && !is(on_gpu, "not-checked");
    ck_assert_msg(!gpu_fails || result->verdict != VERDICT_PASS, "%s passes, but on a GPU it is %s",
                  a->name, on_gpu.text);
    ck_assert_msg(gpu_fails || strcmp(ours, "fail") != 0 || *word_after(source, "// rule:").text,
                  "%s fails here alone, and cites no rule: %s", a->name,
                  result->finding_count ? result->findings[0].message : "");

    kb_phrase label = word_after(source, "// expect:");
    kb_phrase excused = word_after(FOLDER "exceptions.txt", a->name);
    ck_assert_msg(!is(excused, label.text), "%s needs no exception", a->name);
    ck_assert_msg(is(*excused.text ? excused : label, ours), "%s: %s was not expected", a->name,
                  ours);
}
END_TEST

START_TEST(every_exercise_has_answers)
{
    ck_assert_uint_ge(answer_count, FEWEST_ANSWERS);
    for (size_t e = 0; e < whole_book()->count; e++) {
        const char *name = whole_book()->exercises[e].name;
        size_t found = 0;
        for (size_t i = 0; i < answer_count; i++)
            found += kb_starts_with(answers[i].name, kb_say("%s--", name).text);
        ck_assert_msg(found > 0, "%s has no answers in " FOLDER, name);
    }
}
END_TEST

Suite *test_suite(void)
{
    list_answers();
    Suite *suite = suite_create("answers");
    TCase *tests = tcase_create("answers");
    tcase_add_test(tests, every_exercise_has_answers);
    tcase_add_loop_test(tests, a_verdict_agrees_with_the_gpu, 0, (int)answer_count);
    suite_add_tcase(suite, tests);
    return suite;
}
