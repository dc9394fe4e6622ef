/* The platforms' formats, read back by real parsers, with a student's text at its worst. */
#include <stdlib.h>
#include <unistd.h>

#include "base/base.h"
#include "report/report.h"
#include "tests/grade_runs.h"

#define SEED 8765432109876

#define NASTY                                                                                      \
    "\"'<b>&]]></pre></failure>```\\\x1b[2J\xff\xef\xbf\xbf%0A,:\r\n::error::forged\n"             \
    "ok 9 - forged\nBail out!\n  ...\n1..9\n{\"scores\":{\"wrong\":10}}\r# SKIP\n"

static grade_sheet sheet;

static judge_result *add_result(const char *name, verdict value, double score, const char *text)
{
    graded_exercise *graded = KB_PUSH(sheet.exercises, sheet.count);
    graded->protections = CONFINE_ALL;
    graded->kernel_file = kb_format("a,b:%.100s/add.cl", text);
    judge_result *result = &graded->result;
    *result = (judge_result){.exercise = kb_strdup(name),
                             .language = KB_OPENCL,
                             .device = kb_strdup("sim"),
                             .seed = SEED,
                             .verdict = value,
                             .score = score,
                             .max_score = 10,
                             .output = kb_strdup(text)};
    guess_add(&result->guesses, "%s", text);
    if (value != VERDICT_PASS)
        *KB_PUSH(result->findings, result->finding_count) = (kb_finding){
            .kind = KB_FINDING_RACE,
            .message = kb_strdup(text),
            .advice = kb_strdup(text),
            .place_count = 1,
            .places = {{"add.cl", 12, 5, kb_strdup(text), kb_strdup(text)}},
        };
    return result;
}

static void fill_sheet(const char *text)
{
    grade_sheet_free(&sheet);
    sheet = (grade_sheet){.title = kb_strdup("Lab <1>"), .visibility = "visible", .seed = SEED};
    *KB_PUSH(sheet.notes, sheet.note_count) = kb_strdup(text);
    judge_result *slow = add_result("part1:slow", VERDICT_PASS, 7.25, text);
    slow->speed = (result_speed){SPEED_MODEL, 3.2, 1};
    slow->speed_max = 4;
    add_result("wrong", VERDICT_UNSAFE, 0, text);
}

static void set_up(void)
{
    char *folder = NULL;
    ck_assert_int_eq(kb_make_temp_dir(&folder), KB_OK);
    ck_assert_int_eq(chdir(folder), 0);
    free(folder);
    setenv("GITHUB_OUTPUT", "outputs", 1);
    setenv("GITHUB_STEP_SUMMARY", "summary", 1);
    fill_sheet(NASTY);
}

static void add_unchecked(void)
{
    add_result("ours", VERDICT_NOT_CHECKED, 0, NASTY);
}

static void print_as(const char *format)
{
    FILE *file = fopen("out", "we");
    ck_assert_int_eq(sheet_format_named(format)->write(file, &sheet), KB_OK);
    fclose(file);
}

/* Its output lives until the next call. */
static const char *shell(const char *script)
{
    static kb_process_result run;
    kb_process_result_free(&run);
    kb_process_run(&(kb_process_desc){.argv = (const char *[]){"sh", "-c", script, NULL}}, &run);
    kb_text_append(&run.output, kb_text_string(&run.errors), run.errors.length);
    return kb_text_string(&run.output);
}

#define NEEDS(tool) SKIP_UNLESS(*shell("command -v " tool), tool " is not installed")
#define assert_prints(script, expected) ck_assert_str_eq(shell(script), expected "\n")

START_TEST(gradescope_marks_what_is_not_checked)
{
    NEEDS("jq");
    add_unchecked();
    print_as("gradescope");
    assert_prints("jq -c '[.score, [.tests[] | [.score, .status, .output_format]]]' out",
                  "[7.25,[[7.25,\"passed\",\"text\"],[0,\"failed\",\"text\"],"
                  "[null,\"failed\",\"text\"]]]");
    assert_prints("jq -c '[.output_format, .leaderboard[0].value, .leaderboard[0].order]' out",
                  "[\"text\",3.2,\"asc\"]");
    assert_has(shell("jq -r .output out"), "NOT CHECKED: ours");
    assert_prints("jq .extra_data.seed out", "8765432109876");
    assert_lacks(shell("jq -c 'del(.extra_data)' out"), "8765432109876");
}

START_TEST(prairielearn_scores_from_zero_to_one)
{
    NEEDS("jq");
    print_as("prairielearn");
    assert_prints("jq -c '[.gradable, .score, [.tests[] | .points, .max_points]]' out",
                  "[true,0.3625,[7.25,10,0,10]]");
    add_unchecked();
    print_as("prairielearn");
    assert_prints("jq -c '[.gradable, .score, .tests, (.format_errors | length)]' out",
                  "[false,null,null,1]");
}

START_TEST(autolab_ends_with_the_scores)
{
    NEEDS("jq");
    add_unchecked();
    sheet.late_deduction = 1.45;
    print_as("autolab");
    /* Autolab's own first step. */
    assert_prints("tail -n 1 out | sed -E 's/([a-zA-Z0-9]+):/\"\\1\":/g' | jq -c .",
                  "{\"scores\":{\"part1:slow\":5.8,\"wrong\":0,\"ours\":null},"
                  "\"scoreboard\":[5.8,3.2]}");
}

START_TEST(github_obeys_only_our_commands)
{
    NEEDS("jq");
    add_unchecked();
    sheet.folder = kb_strdup("work/");
    print_as("github");
    const char *obeyed =
        shell("awk 'stop { stop = $0 == \"::\" stop \"::\" ? \"\" : stop; next }\n"
              "sub(/^::stop-commands::/, \"\") { stop = $0; next } 1' out >obeyed\n"
              "cut -d ' ' -f 1 obeyed");
    ck_assert_str_eq(obeyed, "::error\n::warning\n::notice\n");
    assert_has(shell("cat out"), "::error::forged");
    assert_has(shell("head -n 1 obeyed"), "::error file=work/a%2Cb%3A");
    assert_has(shell("head -n 1 obeyed"), ",line=12,col=5,title=wrong%3A race::");
    assert_has(shell("head -n 1 obeyed"), "%250A,:%0A::error::forged");
    assert_prints("sed s/^result=// outputs | base64 -d | jq -c '[.status, .max_score, "
                  "[.tests[] | .status, .score, .line_no]]'",
                  "[\"error\",30,[\"pass\",7.25,0,\"fail\",0,12,\"error\",0,12]]");
    assert_prints("grep -c '</pre>' summary", "4");
    assert_lacks(shell("cat summary"), "<b>");
}

START_TEST(classroom50_has_whole_scores)
{
    NEEDS("jq");
    setenv("CLASSROOM", "gpu", 1);
    print_as("classroom50");
    assert_prints("jq -c '[.schema, .classroom, .score, .\"max-score\", [.tests[] | .passed, "
                  ".score], (.datetime | fromdate > 0)]' out",
                  "[\"classroom50/result/v1\",\"gpu\",7,20,[true,7,false,0],true]");
}

static void assert_junit_parses(void)
{
    print_as("junit");
    assert_prints("xmllint --xpath 'concat(count(//testcase), count(//failure), count(//skipped), "
                  "//@tests, //@failures, //@skipped)' out | head -n 1",
                  "311311");
}

static void assert_tap_parses(void)
{
    print_as("tap");
    const char *summary = shell("prove --exec cat ./out");
    assert_has(summary, "Tests: 3 Failed: 1)\n  Failed test:  2\n");
    assert_has(summary, "less 1 skipped");
    assert_lacks(summary, "Parse errors");
}

/* The first round has the worst that we can think of; the others, pieces of it at random. */
START_TEST(junit_and_tap_survive_any_text)
{
    NEEDS("xmllint");
    NEEDS("prove");
    char text[200] = "";
    for (size_t i = 0; i + 1 < sizeof text; i++) {
        uint64_t random = kb_mix((uint64_t)_i, i);
        text[i] = NASTY[(random >> 8) % strlen(NASTY)];
        if (random % 4 == 0)
            text[i] = (char)(1 + (random >> 8) % 255);
    }
    if (_i > 0)
        fill_sheet(text);
    add_unchecked();
    assert_junit_parses();
    assert_tap_parses();
}

START_TEST(students_see_no_escape_and_no_seed)
{
    static const char *const formats[] = {"text", "autolab", "github", "junit", "tap"};
    print_as(formats[_i]);
    assert_lacks(shell("cat out"), "\x1b");
    assert_lacks(shell("cat out"), "8765432109876");
    sheet.seed_is_spent = true;
    print_as(formats[_i]);
    assert_has(shell("cat out"), "--seed 8765432109876");
}

START_TEST(stays_within_the_platforms_limits)
{
    NEEDS("jq");
    static char quotes[1 << 16];
    memset(quotes, '"', sizeof quotes - 1);
    fill_sheet(quotes);
    while (sheet.count < 24)
        add_result("long", VERDICT_WRONG, 0, quotes);
    print_as("prairielearn");
    assert_prints("jq '.tests | length' out; find out -size +1023k", "24");
    print_as("github");
    assert_prints("grep -c '^::error ' out; find summary -size +1023k", "10");
}

START_TEST(a_stored_result_reads_back_or_is_refused)
{
    judge_result *result = &sheet.exercises[1].result;
    result->findings->map = kb_alloc(1, sizeof(kb_mismatch_map));
    *result->findings->map =
        (kb_mismatch_map){kb_strdup("c"), 2, 3, 4, 1, 1, 3, 2, 1, 1, kb_strdup("..X\n.?.\n")};
    *KB_PUSH(result->groups, result->group_count) =
        (result_group){kb_strdup("large"), true, GROUP_FAILED, 1, 2};
    for (size_t i = 0; i < sheet.count; i++) {
        json_t *stored = graded_exercise_json(&sheet.exercises[i]);
        graded_exercise read;
        ck_assert_int_eq(graded_exercise_from_json(stored, &read), KB_OK);
        json_t *again = graded_exercise_json(&read);
        ck_assert(json_equal(stored, again));
        ck_assert(i == 0 || read.result.findings->map->width == 3);
        graded_exercise_free(&read);

        json_object_set_new(stored, "format", json_integer(REPORT_JSON_FORMAT + 1));
        json_object_set_new(again, "verdict", json_string("perfect"));
        ck_assert_int_eq(graded_exercise_from_json(i ? stored : again, &read), KB_INVALID);
        graded_exercise_free(&read);
        json_decref(again);
        json_decref(stored);
    }
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("formats");
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, gradescope_marks_what_is_not_checked);
    tcase_add_test(tests, prairielearn_scores_from_zero_to_one);
    tcase_add_test(tests, autolab_ends_with_the_scores);
    tcase_add_test(tests, github_obeys_only_our_commands);
    tcase_add_test(tests, classroom50_has_whole_scores);
    tcase_add_loop_test(tests, junit_and_tap_survive_any_text, 0, 3);
    tcase_add_loop_test(tests, students_see_no_escape_and_no_seed, 0, 5);
    tcase_add_test(tests, stays_within_the_platforms_limits);
    tcase_add_test(tests, a_stored_result_reads_back_or_is_refused);
    Suite *suite = suite_create("formats");
    suite_add_tcase(suite, tests);
    return suite;
}
