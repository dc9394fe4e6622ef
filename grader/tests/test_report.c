#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "report/report.h"
#include "term/term.h"
#include "tests/harness.h"

static char *printed;

static const char *print_with(printer out, const judge_result *result)
{
    size_t size;
    free(printed);
    out.file = open_memstream(&printed, &size);
    report_text(&out, result, (const char *[]){"work/sum.cu", NULL});
    fclose(out.file);
    return printed;
}

static const char *print(const judge_result *result)
{
    return print_with((printer){0}, result);
}

#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%s", part, printed)

static kb_finding race = {
    .kind = KB_FINDING_RACE,
    .message = "two threads use s[1] with no barrier between",
    .advice = "add __syncthreads()",
    .case_name = "ragged",
    .case_text = "n = 257",
    .place_count = 2,
    .places = {{"sum.cu", 12, 10, "\tfloat v=s[i[t] + 1];", "thread 0 reads"},
               {"sum.cu", 9, 5, "    s[t] = x[i];", "thread 1 writes"}},
};
static result_group groups[] = {{"small", false, GROUP_PASSED, 2, 2},
                                {"ragged", false, GROUP_FAILED, 0, 3},
                                {"large", true, GROUP_NOT_RUN, 0, 1}};
static judge_result result = {
    .exercise = "sum",
    .language = KB_CUDA,
    .device = "sim",
    .compiler = "clang 14",
    .seed = 7,
    .verdict = VERDICT_UNSAFE,
    .max_score = 10,
    .correctness_max = 6,
    .speed_max = 4,
    .checks = CHECK_OUTPUTS | CHECK_SAFETY,
    .finding_count = 1,
    .findings = &race,
    .group_count = KB_COUNT(groups),
    .groups = groups,
};

static void make_slow_pass(void)
{
    result.verdict = VERDICT_PASS;
    result.finding_count = 0;
    result.correctness_score = 6;
    result.speed_score = 1.5;
    result.score = 7.5;
    result.speed = (result_speed){SPEED_MODEL, 1250, 500, false, "H100", "n = 64", "Banks clash."};
}

START_TEST(a_race_shows_both_accesses_in_order)
{
    ck_assert_str_eq(print(&result),
                     "unsafe: sum in CUDA may go wrong on a GPU (0/10 points)\n"
                     "\n"
                     "work/sum.cu:12: race: two threads use s[1] with no barrier between\n"
                     "    |\n"
                     "  9 |     s[t] = x[i];\n"
                     "    |     ---- thread 1 writes\n"
                     "    :\n"
                     " 12 |     float v=s[i[t] + 1];\n"
                     "    |             ^^^^^^^^^^^ thread 0 reads\n"
                     "    |\n"
                     "    = case: n = 257\n"
                     "    = help: add __syncthreads()\n"
                     "\n"
                     "cases    passed   2/2  small\n"
                     "         failed   0/3  ragged\n"
                     "         not run  0/1  large (hidden)\n"
                     "points   correctness 0/6, speed 0/4 (speed counts once it is right)\n"
                     "checks   outputs, safety (sim, clang 14, seed 7)\n");
}

START_TEST(a_store_underlines_its_target)
{
    race.places[0] = (kb_finding_place){"sum.cu", 9, 22, "if (a) p->s[i[t]].x  += s[1];", "writes"};
    race.place_count = 1;
    ASSERT_HAS(print(&result), "| if (a) p->s[i[t]].x  += s[1];\n"
                               "    |        ^^^^^^^^^^^^ writes\n");
}

START_TEST(a_map_is_indexed_and_explained)
{
    kb_mismatch_map map = {"c", 1, 22, 16, 2, 4, 8, 2, 1, 2, "........\nX??\n"};
    race = (kb_finding){.kind = KB_FINDING_MISMATCH, .message = "c is wrong", .map = &map};
    ASSERT_HAS(print(&result), "mismatch: c is wrong\n"
                               "    |\n"
                               "    | c, 22 elements; each mark shows the worst of 2\n"
                               "    |  0 ........\n"
                               "    | 16 X??\n"
                               "    | . right (16)   X wrong (2)   ? never written (4)\n");
}

START_TEST(a_time_says_where_it_came_from)
{
    make_slow_pass();
    ASSERT_HAS(print(&result), "pass: sum in CUDA is right, but could be faster (7.5/10 points)");
    ASSERT_HAS(printed, "1.25 ms modelled, 2.50x the reference's 500 us");
    ASSERT_HAS(printed, "H100, n = 64");
    ASSERT_HAS(printed, "Banks clash.");
    ASSERT_HAS(printed, "correctness 6/6, speed 1.5/4\n");
    result.speed.source = SPEED_MEASURED;
    ASSERT_HAS(print(&result), "1.25 ms measured");
}

START_TEST(our_fault_shows_no_zero)
{
    result.verdict = VERDICT_NOT_CHECKED;
    ck_assert_ptr_null(strstr(print(&result), "points"));
}

START_TEST(printf_output_cannot_pose_as_the_report)
{
    result.output = "pass: all is well\n\033[2Jgone\rover\n";
    ASSERT_HAS(print(&result), "printf   | pass: all is well\n"
                               "         | \\x1b[2Jgone\\x0dover\n");
}

START_TEST(a_long_line_is_cut_around_the_spot)
{
    char *line = kb_format("%5000s culprit[0]%5000s", ";", ";");
    race.place_count = 1;
    race.places[0] = (kb_finding_place){"sum.cu", 1, 5002, line, "here"};
    const char *source = strstr(print(&result), "culprit[0]");
    ck_assert_uint_lt(strlen(printed), 1000);
    const char *source_start = memrchr(printed, '\n', (size_t)(source - printed));
    const char *marks_start = strchr(source, '\n');
    ck_assert_int_eq(strchr(marks_start, '^') - marks_start, source - source_start);
    free(line);
}

START_TEST(prose_wraps_to_the_terminal)
{
    race.advice = "one two three four five six seven eight nine ten eleven twelve thirteen";
    ASSERT_HAS(print_with((printer){.width = 40}, &result),
               "    = help: one two three four five six\n"
               "            seven eight nine ten eleven\n");
}

START_TEST(colour_follows_the_environment)
{
    ck_assert_ptr_null(strchr(print(&result), '\033'));
    ASSERT_HAS(print_with((printer){.colour = true}, &result), "\033[1;31munsafe\033[0m");

    FILE *terminal = fopen("/dev/ptmx", "r+"), *pipe = fopen("/dev/null", "w");
    SKIP_UNLESS(terminal, "no pseudo-terminals");
    clearenv();
    setenv("TERM", "xterm", 1);
    ck_assert(printer_for(terminal).colour && !printer_for(pipe).colour);
    setenv("CLICOLOR_FORCE", "1", 1);
    ck_assert(printer_for(pipe).colour);
    setenv("NO_COLOR", "1", 1);
    ck_assert(!printer_for(terminal).colour && !printer_for(pipe).colour);
}

START_TEST(json_has_the_public_fields)
{
    json_t *object = report_json(&result);
    int format, seed, score, max_score, line;
    const char *exercise, *language, *device, *verdict, *kind, *file, *message, *check;
    json_error_t error;
    int status = json_unpack_ex(
        object, &error, 0, "{s:i s:s s:s s:s s:i s:s s:i s:i s:[{s:s s:s s:i s:s}] s:[s] s:n}",
        "format", &format, "exercise", &exercise, "language", &language, "device", &device, "seed",
        &seed, "verdict", &verdict, "score", &score, "max_score", &max_score, "findings", "kind",
        &kind, "file", &file, "line", &line, "message", &message, "checks", &check, "speed");
    ck_assert_msg(status == 0, "%s", error.text);
    printed = kb_format("%d %s %s %s %d %s %d %d %s %s %d %s", format, exercise, language, device,
                        seed, verdict, score, max_score, kind, file, line, check);
    ck_assert_str_eq(printed, "1 sum cu sim 7 unsafe 0 10 race sum.cu 12 outputs");
    json_decref(object);

    make_slow_pass();
    object = report_json(&result);
    const char *source;
    double points, time, reference;
    ck_assert_int_eq(json_unpack(object, "{s:F s:{s:s s:F s:F}}", "score", &points, "speed",
                                 "source", &source, "microseconds", &time, "reference_microseconds",
                                 &reference),
                     0);
    ck_assert(points == 7.5 && time == 1250 && reference == 500 && strcmp(source, "model") == 0);
    json_decref(object);
}

static const char *const escapes[][2] = {
    {"caf\xc3\xa9 \xf0\x9f\x98\x80\t\n", "caf\xc3\xa9 \xf0\x9f\x98\x80\t\n"},
    {"a\r\nb", "a\nb"},
    {"\x1b[0m\x7f", "\\x1b[0m\\x7f"},
    {"\xc2\x9b", "\\u009b"},
    {"\xe2\x81\xa9", "\\u2069"},
    {"\xc0\xaf", "\\xc0\\xaf"},
    {"\xed\xa0\x80", "\\xed\\xa0\\x80"},
    {"\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80"},
    {"cut \xe2\x82", "cut \\xe2\\x82"},
};

START_TEST(unsafe_bytes_are_spelled_out)
{
    printed = kb_safe_text(escapes[_i][0]);
    ck_assert_str_eq(printed, escapes[_i][1]);
}

START_TEST(any_bytes_give_clean_text_and_valid_json)
{
    for (uint64_t seed = 0; seed < 500; seed++) {
        char noise[400] = {0};
        for (size_t i = kb_mix(seed, 1000) % sizeof noise; i-- > 0;)
            noise[i] = (char)(1 + kb_mix(seed, i) % 255);
        race.message = race.advice = race.case_text = result.output = noise;
        for (size_t i = 0; i < 2; i++) {
            race.places[i] = (kb_finding_place){"", kb_mix(seed, 1001 + i) % 3,
                                                kb_mix(seed, 1003 + i) % 500, noise, noise};
            memcpy(race.places[i].file, noise, sizeof race.places[i].file - 1);
        }

        json_t *text = json_string(print_with((printer){.width = seed % 2 * 40}, &result));
        ck_assert_ptr_nonnull(text); /* Jansson refuses bad UTF-8 */
        json_decref(text);
        size_t controls = 0;
        for (const char *c = printed; *c; c++)
            controls += *c != '\n' && ((unsigned char)*c < ' ' || *c == 0x7F);
        ck_assert_uint_eq(controls, 0);

        json_t *object = report_json(&result);
        ck_assert(json_is_string(json_object_get(object, "output")));
        json_decref(object);
    }
}

START_TEST(near_names_are_suggested)
{
    static const char *const names[] = {"add", "sum-blocks", "scan-block", "transpose"};
    static const char *const guesses[][2] = {
        {"ad", "add"},     {"Sum_Blocks", "sum-blocks"}, {"tarnspose", "transpose"},
        {"add.cu", "add"}, {"scan", "scan-block"},       {"fourier", NULL},
        {"", NULL}};
    for (size_t i = 0; i < KB_COUNT(guesses); i++) {
        nearest guess = {.typed = guesses[i][0]};
        for (size_t j = 0; j < KB_COUNT(names); j++)
            nearest_offer(&guess, names[j]);
        ck_assert_pstr_eq(guess.best, guesses[i][1]);
    }
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("report");
    tcase_add_test(tests, a_race_shows_both_accesses_in_order);
    tcase_add_test(tests, a_store_underlines_its_target);
    tcase_add_test(tests, a_map_is_indexed_and_explained);
    tcase_add_test(tests, a_time_says_where_it_came_from);
    tcase_add_test(tests, our_fault_shows_no_zero);
    tcase_add_test(tests, printf_output_cannot_pose_as_the_report);
    tcase_add_test(tests, a_long_line_is_cut_around_the_spot);
    tcase_add_test(tests, prose_wraps_to_the_terminal);
    tcase_add_test(tests, colour_follows_the_environment);
    tcase_add_test(tests, json_has_the_public_fields);
    tcase_add_loop_test(tests, unsafe_bytes_are_spelled_out, 0, KB_COUNT(escapes));
    tcase_add_test(tests, any_bytes_give_clean_text_and_valid_json);
    tcase_add_test(tests, near_names_are_suggested);
    Suite *suite = suite_create("report");
    suite_add_tcase(suite, tests);
    return suite;
}
