/* The watch loop and the track question, on a pseudo-terminal. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/learning.h"
#include "tests/pseudo_terminal.h"

/* The shell outlives the command, and does not mend the terminal for it. */
#define THEN_WAIT "; echo \"ended with $?\"; read -r line"

#define assert_shown(text) assert_contains(pty_picture(), text)

/* The shell is silenced, or its "Killed" could land on the page before the screen is restored. */
static void start_watching(void)
{
    pty_start("ulimit -c 0; trap : INT; exec 3>&2 2>/dev/null; "
              "(exec kernelbook watch --lang cu 2>&3)" THEN_WAIT,
              24, 80);
    pty_await("waiting for a save");
}

static void press(const char *keys, const char *then_shown)
{
    pty_type(keys);
    pty_await(then_shown);
}

static void quit(void)
{
    pty_type("q");
    pty_await_output("ended with 0");
    pty_await_restored();
}

START_TEST(a_save_is_checked_and_a_pass_moves_on)
{
    NEEDS_SIMULATOR();
    start_watching();
    assert_shown("read  up to \"Your first exercise");
    assert_shown("edit  ./" HELLO ".cu");

    typed("printf '__global__ void hello(void) { %90s int i = get_local_id(0); }' >" HELLO ".cu");
    pty_await(HELLO ".cu:1: compile");
    assert_shown("^^^^^^^^^^^^\n");
    assert_shown("threadIdx.x");

    /* As vim saves; and the check of the endless kernel must give way to the next save. */
    typed("mv " HELLO ".cu " HELLO ".cu~;"
          "echo '__global__ void hello(void) { for (volatile int go = 1; go;); }' >" HELLO ".cu");
    pty_await("checking");
    typed("cp \"$KB_TREE/solutions/" HELLO ".cu\" new; mv new " HELLO ".cu");
    pty_await("hello passed with 10 points");
    assert_shown("who-am-i/who-am-i.cu");
    assert_shown("1/4 solved");

    press("b", "Full marks");
    press("v", "The reference hello.cu");
    press("p", "modelled");
    quit();
    assert_says(0, "kernelbook progress", "Next is who-am-i");
}

START_TEST(a_slow_pass_stays_and_another_file_takes_over)
{
    NEEDS_SIMULATOR();
    start_watching();
    typed("echo '__kernel void add(__global const float *a, __global const float *b,"
          "  __global float *c, int n) { int i = get_local_id(0) * get_num_groups(0) +"
          "  get_group_id(0); if (i < n) c[i] = a[i] + b[i]; }' >03-add/add/add.cl");
    pty_await("points left to win");
    assert_shown("add in OpenCL is right, but could be faster");
    press("\r", "Say hello");
    quit();
    assert_says(0, "kernelbook progress", "modelled");
}

START_TEST(single_keys_do_what_they_say)
{
    setenv("EDITOR", "sed -i 1d", 1);
    start_watching();
    press("h", "hint 1 of 3");
    press("h", "threadIdx.x");
    ck_assert_ptr_null(strstr(pty_picture(), "get_local_id"));
    press("th", "hint 2 of 3");
    ck_assert_ptr_null(strstr(pty_picture(), "hint 3 of 3"));
    press("r", "__global__ void greet");
    press("\033[F", "more above");
    press("v", "Press v again");
    press("v", "-- solution");
    press("b", "This is the first exercise");
    press("s", "Who am I?");
    press("l\033[B\033[B", ">   add");
    press("\r", "Add two vectors");
    press("b", "Who am I?");
    press("e", "-- check");
    press("xx", "in who-am-i.cu.kept-1");
    press("?", "Does");
    press("\033[1;5Q\033", "-- task");
    quit();
    assert_says(0, "kernelbook hint", "who-am-i, hint 1");
}

START_TEST(every_view_fits_after_any_resize)
{
    static const int sizes[][2] = {{50, 160}, {24, 80}, {12, 41}, {7, 20},
                                   {3, 9},    {1, 4},   {24, 80}};
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("NO_COLOR", "1", 1);
    start_watching();
    for (size_t i = 0; i < KB_COUNT(sizes); i++) {
        pty_resize(sizes[i][0], sizes[i][1]);
        pty_await(sizes[i][0] > 6 ? "q quit" : "he");
        pty_type("r \033[C\033[Fvvl \033[Ah?t");
        if (sizes[i][0] > 6)
            press("?", "─ keys ─");
    }
    quit();
    ck_assert_ptr_null(strstr(pty_transcript(), "\033[1m"));
}

START_TEST(the_terminal_is_restored_after_any_signal)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGABRT, SIGKILL};
    start_watching();
    kill(pty_foreground(), signals[_i]);
    pty_await_output("ended with");
    pty_await_restored();
}

START_TEST(control_c_quits)
{
    start_watching();
    pty_type("\003");
    pty_await_output("ended with 0");
    pty_await_restored();
}

START_TEST(a_stop_gives_the_terminal_back_until_it_is_continued)
{
    pty_start("kernelbook watch; echo stopped; read -r line; fg" THEN_WAIT, 24, 80);
    pty_await("hello.cl or hello.cu");
    if (_i == 0)
        pty_type("\032");
    else
        kill(pty_foreground(), SIGTSTP);
    pty_await_output("stopped");
    pty_await_restored();
    press("\n", "Say hello");
    press("s", "Who am I?");
    quit();
}

START_TEST(a_pipe_gets_plain_pages)
{
    const char *said = typed("printf 'h\\nq\\n' | kernelbook watch who-am-i");
    assert_contains(said, "Who am I?");
    assert_contains(said, "hint 1 of 3");
    ck_assert_ptr_null(strchr(said, '\033'));
}

START_TEST(start_asks_once_for_the_track)
{
    NEEDS_SIMULATOR();
    pty_start("kernelbook start; echo \"first $?\"; make start" THEN_WAIT, 24, 80);
    pty_await_output("Type 1 or 2");
    pty_type("fortran\n");
    pty_await_output("Type 1 or 2");
    pty_type("1\n");
    pty_await_output("first 0");
    pty_await_output("CUDA starter");
    pty_await_output("ended with 0");
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("watch");
    tcase_add_checked_fixture(tests, enter_workspace, NULL);
    tcase_add_test(tests, a_save_is_checked_and_a_pass_moves_on);
    tcase_add_test(tests, a_slow_pass_stays_and_another_file_takes_over);
    tcase_add_test(tests, single_keys_do_what_they_say);
    tcase_add_test(tests, every_view_fits_after_any_resize);
    tcase_add_loop_test(tests, the_terminal_is_restored_after_any_signal, 0, 7);
    tcase_add_test(tests, control_c_quits);
    tcase_add_loop_test(tests, a_stop_gives_the_terminal_back_until_it_is_continued, 0, 2);
    tcase_add_test(tests, a_pipe_gets_plain_pages);
    tcase_add_test(tests, start_asks_once_for_the_track);
    Suite *suite = suite_create("watch");
    suite_add_tcase(suite, tests);
    return suite;
}
