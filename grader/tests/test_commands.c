/* The commands as a learner or a script runs them, in a private folder and workspace. */
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "intake/intake.h"
#include "tests/harness.h"

#define ADD_CL(body)                                                                               \
    "__kernel void add(__global const float *a, __global const float *b, __global float *c,\n"     \
    "                  int n) { int i = get_global_id(0);\n" body "\n}\n"
#define ADD_CU(body)                                                                               \
    "__global__ void add(const float *a, const float *b, float *c, int n) {\n"                     \
    "int i = blockIdx.x * blockDim.x + threadIdx.x;\n" body "\n}\n"
#define RIGHT "if (i < n) c[i] = a[i] + b[i];"
#define UNGUARDED "c[i] = a[i] + b[i];"

#define NEEDS_SIM() SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM")
#define RUN(...) run((const char *[]){__VA_ARGS__, NULL})
#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "no %s in:\n%.3000s", part, text)
#define ASSERT_EXIT(code, expected)                                                                \
    ck_assert_msg((code) == (expected), "exit %d:\n%.2000s%.1500s", last.exit_code, out, err)

static kb_process_result last;
static const char *out, *err;
static json_t *json; /* of the last output, if it was JSON */
static char *folder;

static void set_up(void)
{
    char *tree = getcwd(NULL, 0);
    setenv("KB_TREE", tree, 1);
    free(tree);
    setenv("KB_WORKSPACE", "my work", 1);
    unsetenv("KB_FROM_MAKE");
    unsetenv("CLICOLOR_FORCE");
    ck_assert_int_eq(kb_make_temp_dir(&folder), KB_OK);
    ck_assert_int_eq(chdir(folder), 0);
}

static int run(const char *const *arguments)
{
    const char *argv[16] = {KB_BUILD_DIR "/kernelbook-sanitized"};
    for (size_t i = 0; arguments[i]; i++)
        argv[i + 1] = arguments[i];
    kb_process_result_free(&last);
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &last), KB_OK);
    out = kb_text_string(&last.output);
    err = kb_text_string(&last.errors);
    ck_assert_msg(!strstr(err, "Sanitizer") && !strstr(err, "runtime error"), "%.3500s", err);
    json_decref(json);
    json = json_loads(out, 0, NULL);
    return last.exit_code;
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    ck_assert_msg(text, "no %s in:\n%.2000s%.1000s", key, out, err);
    return text;
}

static const json_t *first_finding(void)
{
    return json_array_get(json_object_get(json, "findings"), 0);
}

static void put(const char *path, const char *text)
{
    ck_assert_msg(kb_write_file(path, text, strlen(text)) == KB_OK, "%s", kb_last_error());
}

static bool add_is_solved(void)
{
    ASSERT_EXIT(RUN("list", "--json"), 0);
    for (size_t i = 0; i < json_array_size(json); i++)
        if (strcmp(text_of(json_array_get(json, i), "name"), "add") == 0)
            return json_is_true(json_object_get(json_array_get(json, i), "solved"));
    ck_abort_msg("add is not listed");
    return false;
}

static const struct {
    const char *arguments[6], *says;
} misuses[] = {
    {{NULL}, "Usage:"},
    {{"chekc"}, "did you mean \"check\""},
    {{"check", "tranpose"}, "did you mean \"transpose\""},
    {{"check", "\033[2J"}, "\\x1b[2J"},
    {{"check", "add", "--jsno"}, "did you mean --json"},
    {{"check", "add", "--seed"}, "needs a value"},
    {{"check", "add", "--seed", "-1"}, "whole number"},
    {{"check", "add", "--seed", "99999999999999999999"}, "whole number"},
    {{"check", "add", "--lang", "rust"}, "cl or cu"},
    {{"check", "add", "--thread", "1,2,3,4"}, "global id"},
    {{"check", "add", "--case", "no-such-case"}, "no-such-case"},
    {{"check", "add", "--size", "huge"}, "huge"},
    {{"check", "add", "--size=1", "--case=one"}, "give one"},
    {{"check", "add", "--device", "abacus"}, "abacus"},
    {{"check", "add", "add.txt"}, ".cu (CUDA)"},
    {{"check", "add", "a.cl", "b.cl"}, "give one"},
    {{"check", "add", "a.cl", "--lang", "cu"}, "is OpenCL"},
    {{"list", "add"}, "did not expect"},
    {{"verify", "ad"}, "did you mean \"add\""},
};

START_TEST(misuse_is_explained)
{
    ASSERT_EXIT(run(misuses[_i].arguments), 2);
    ASSERT_HAS(err, misuses[_i].says);
    ck_assert_str_eq(out, "");
}

START_TEST(every_command_has_help)
{
    ASSERT_EXIT(RUN("--help"), 0);
    char *overview = kb_strdup(out), name[32];
    *strstr(overview, "\nExamples:") = '\0';
    size_t count = 0;
    for (const char *line = overview; (line = strstr(line + 1, "\n  ")); count++) {
        ck_assert_int_eq(sscanf(line, "%31s", name), 1);
        ASSERT_EXIT(RUN(name, "--help"), 0);
        ASSERT_HAS(out, "Example");
    }
    ck_assert_uint_ge(count, 20);
    free(overview);
    ASSERT_EXIT(RUN("--version"), 0);
    ASSERT_HAS(out, "kernelbook ");
}

START_TEST(devices_lists_the_simulator)
{
    ASSERT_EXIT(RUN("devices", "--json"), 0);
    ck_assert_str_eq(text_of(json_array_get(json, 0), "id"), "sim");
    ASSERT_EXIT(RUN("devices"), 0);
    ASSERT_HAS(out, "runs OpenCL and CUDA");
}

START_TEST(a_learner_goes_from_starter_to_solved)
{
    NEEDS_SIM();
    ASSERT_EXIT(RUN("check", "add"), 1);
    ASSERT_HAS(out, "OpenCL starter");
    ASSERT_HAS(out, "my work/03-add/add/add.cl");
    setenv("KB_LANG", "cu", 1);
    ASSERT_EXIT(RUN("check", "add"), 1);
    ASSERT_HAS(out, "CUDA starter");

    put("my work/03-add/add/add.cl", ADD_CL(UNGUARDED));
    ASSERT_EXIT(RUN("check", "add"), 1);
    ASSERT_HAS(out, "my work/03-add/add/add.cl:3: out-of-bounds: ");
    ASSERT_HAS(out, "3 | " UNGUARDED);

    put("my work/03-add/add/add.cu", ADD_CU(RIGHT));
    ASSERT_EXIT(RUN("check", "add", "--size", "5"), 0);
    ck_assert(!add_is_solved());
    ASSERT_EXIT(RUN("check", "add", "--json"), 0);
    ck_assert_str_eq(text_of(json, "language"), "cu");
    ck_assert_str_eq(text_of(json_object_get(json, "speed"), "source"), "model");
    ASSERT_HAS(out, "OpenCL: unsafe");
    ck_assert(add_is_solved());
}

START_TEST(a_named_file_leaves_the_workspace_alone)
{
    NEEDS_SIM();
    put("it's a try.cu", ADD_CU(RIGHT));
    ASSERT_EXIT(RUN("check", "--seed=7", "add", "it's a try.cu", "--json"), 0);
    ck_assert_str_eq(text_of(json, "language"), "cu");
    ck_assert_int_eq(json_integer_value(json_object_get(json, "seed")), 7);
    ck_assert(json_equal(json_object_get(json, "score"), json_object_get(json, "max_score")));
    ck_assert_int_ne(access("my work", F_OK), 0);

    put("it's a try.cu", ADD_CU(UNGUARDED));
    ASSERT_EXIT(RUN("check", "add", "it's a try.cu"), 1);
    ASSERT_HAS(out, "check add 'it'\\''s a try.cu' --case ");
}

static const char *first_guess(void)
{
    const char *guess = json_string_value(json_array_get(json_object_get(json, "guesses"), 0));
    return guess ? guess : "";
}

START_TEST(files_are_found_as_they_were_saved)
{
    NEEDS_SIM();
    ck_assert_int_eq(kb_make_dirs("in/lab 1"), KB_OK);
    put("in/lab 1/Add (1).CU.txt", ADD_CU(UNGUARDED " // \xE9\r"));
    ck_assert_int_eq(pack_folder("in", NULL, "lab.zip"), KB_OK);
    ASSERT_EXIT(RUN("check", "add", "lab.zip"), 1);
    ASSERT_HAS(out, "lab.zip/lab 1/Add (1).CU.txt:3: out-of-bounds");
    ASSERT_HAS(out, "Windows-1252");
    ASSERT_EXIT(RUN("check", "add", "in/lab 1/Add (1).CU.txt", "--size=1", "--json"), 1);
    ASSERT_HAS(first_guess(), "was taken as add.cu");

    put("in/add-2.cu", ADD_CU(RIGHT));
    ASSERT_EXIT(RUN("check", "add", "in", "--json"), 1);
    ck_assert_str_eq(text_of(json, "verdict"), "missing");
    ASSERT_HAS(text_of(first_finding(), "message"), "\"in/add-2.cu\" and \"in/lab 1/Add (1)");

    ck_assert_int_eq(kb_make_dirs("my work/03-add/add"), KB_OK);
    put("my work/03-add/add/add.cu.txt", ADD_CU(RIGHT));
    ASSERT_EXIT(RUN("check", "add", "--size=5", "--json"), 0);
    ASSERT_HAS(first_guess(), "\"add.cu.txt\" was taken as add.cu");
}

START_TEST(one_thread_prints)
{
    NEEDS_SIM();
    put("try.cl", ADD_CL("printf(\"I am %d\\n\", i);" RIGHT));
    ASSERT_EXIT(RUN("check", "add", "try.cl", "--size", "300", "--thread", "299", "--json"), 0);
    ck_assert_str_eq(text_of(json, "output"), "I am 299\n");
    ck_assert(json_is_true(json_object_get(json, "partial")));
}

START_TEST(profile_shows_a_pass_and_explains_a_fault)
{
    NEEDS_SIM();
    put("try.cu", ADD_CU(RIGHT));
    ASSERT_EXIT(RUN("profile", "add", "try.cu", "--html", "page.html"), 0);
    ASSERT_HAS(out, RIGHT);
    ASSERT_HAS(out, "modelled");
    ck_assert_int_eq(access("page.html", R_OK), 0);
    ASSERT_EXIT(RUN("profile", "add", "try.cu", "--html", "try.cu"), 2);
    ASSERT_EXIT(RUN("profile", "add", "try.cu", "--html", "no/folder.html"), 3);

    put("try.cu", ADD_CU(UNGUARDED));
    ASSERT_EXIT(RUN("profile", "add", "try.cu"), 1);
    ASSERT_HAS(out, "try.cu:3: out-of-bounds");
}

START_TEST(hints_come_one_at_a_time)
{
    for (int asked = 1; asked <= 4; asked++) {
        ASSERT_EXIT(RUN("hint", "add"), 0);
        ASSERT_HAS(out, "hint 1 of 3");
        ck_assert_int_eq(strstr(out, "hint 2 of 3") != NULL, asked >= 2);
        ck_assert_int_eq(strstr(out, "hint 3 of 3") != NULL, asked >= 3);
    }
}

/* Each script makes try.cl. */
static const struct {
    const char *source, *script, *verdicts;
} bad_files[] = {
    {ADD_CL("while (n > 0) c[0] = c[0];"), NULL, "timeout unsafe"},
    {ADD_CL("for (volatile int go = 1; go;) {}"), NULL, "timeout"},
    {ADD_CL("for (;;) printf(\"flood flood flood\\n\");"), NULL, "timeout crash"},
    {ADD_CL("*(__global float *)0 = 1;"), NULL, "unsafe"},
    {ADD_CL("c[i] = \033[31m \xff;"), NULL, "compile-error"},
    {"__kernel void other(int n) {}", NULL, "compile-error"},
    {"#include \"/dev/zero\"\n", NULL, "compile-error"},
    {"", NULL, "missing"},
    {NULL, "head -c 4096 /bin/sh >try.cl", "compile-error"},
    {NULL, "yes '// padding' | head -c 20M >try.cl", "compile-error"},
    {NULL, "mkdir try.cl", "missing"},
    {NULL, "mkfifo try.cl", "missing"},
    {NULL, "true", "missing"},
};

START_TEST(a_bad_file_gets_a_clear_verdict)
{
    NEEDS_SIM();
    if (bad_files[_i].source) {
        put("try.cl", bad_files[_i].source);
    } else {
        const char *argv[] = {"sh", "-c", bad_files[_i].script, NULL};
        ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &last), KB_OK);
    }
    ASSERT_EXIT(RUN("check", "add", "try.cl", "--json"), 1);
    ck_assert_msg(strstr(bad_files[_i].verdicts, text_of(json, "verdict")), "%.2000s", out);
    ck_assert_str_ne(text_of(first_finding(), "message"), "");
    ck_assert_double_eq(json_number_value(json_object_get(json, "score")), 0);

    ASSERT_EXIT(RUN("check", "add", "try.cl"), 1);
    ck_assert_uint_lt(last.output.length, 16384);
    ck_assert_ptr_null(strpbrk(out, "\033\xff"));
}

START_TEST(without_the_simulator_nothing_is_checked)
{
    setenv("KB_LOWER", "/nonexistent/kb-lower", 1);
    put("try.cl", ADD_CL(RIGHT));
    ASSERT_EXIT(RUN("check", "add", "try.cl", "--json"), 3);
    ck_assert_str_eq(text_of(json, "verdict"), "not-checked");
    ASSERT_HAS(text_of(first_finding(), "message"), "kb-lower");
}

START_TEST(an_unusable_workspace_is_not_the_learners_fault)
{
    put("my work", "a file is in the way");
    ASSERT_EXIT(RUN("check", "add"), 3);
    ASSERT_HAS(err, "KB_WORKSPACE");
}

START_TEST(an_interrupted_check_leaves_nothing_behind)
{
    NEEDS_SIM();
    put("try.cl", ADD_CL("for (volatile int go = 1; go;) {}"));
    ck_assert_int_eq(kb_make_dirs("temp"), KB_OK);
    const char *script = "TMPDIR=$PWD/temp \"$0\" check add try.cl &"
                         "until ls temp/*/* >/dev/null 2>&1; do sleep 0.01; done;"
                         "kill $!; wait $!; echo $?; ls temp";
    const char *argv[] = {"sh", "-c", script, KB_BUILD_DIR "/kernelbook", NULL};
    ck_assert_int_eq(kb_process_run(&(kb_process_desc){.argv = argv}, &last), KB_OK);
    ck_assert_str_eq(kb_text_string(&last.output), "143\n");
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("commands");
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, misuse_is_explained, 0, KB_COUNT(misuses));
    tcase_add_test(tests, every_command_has_help);
    tcase_add_test(tests, devices_lists_the_simulator);
    tcase_add_test(tests, a_learner_goes_from_starter_to_solved);
    tcase_add_test(tests, a_named_file_leaves_the_workspace_alone);
    tcase_add_test(tests, files_are_found_as_they_were_saved);
    tcase_add_test(tests, one_thread_prints);
    tcase_add_test(tests, profile_shows_a_pass_and_explains_a_fault);
    tcase_add_test(tests, hints_come_one_at_a_time);
    tcase_add_loop_test(tests, a_bad_file_gets_a_clear_verdict, 0, KB_COUNT(bad_files));
    tcase_add_test(tests, without_the_simulator_nothing_is_checked);
    tcase_add_test(tests, an_unusable_workspace_is_not_the_learners_fault);
    tcase_add_test(tests, an_interrupted_check_leaves_nothing_behind);
    Suite *suite = suite_create("commands");
    suite_add_tcase(suite, tests);
    return suite;
}
