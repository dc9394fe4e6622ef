/* The study session, driven as a server would drive it: with no terminal. */
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/base.h"
#include "study/saves.h"
#include "study/study.h"
#include "tests/learning.h"

#define ENDLESS                                                                                    \
    "echo '__global__ void hello(void) { for (volatile int go = 1; go;); }' >" HELLO ".cu"

static study_book book;
static study_session s;

static void open_session(void)
{
    ck_assert_int_eq(catalogue_load(NULL, &book.all), KB_OK);
    ck_assert_int_eq(workspace_open(book.all.tree, &book.space), KB_OK);
    book.space.language = KB_CUDA;
    judge_request asked = {.exercise = progress_current(&book), .seed = DEFAULT_SEED};
    ck_assert_int_eq(study_open(&s, &book, asked), KB_OK);
}

static void close_session(void)
{
    study_close(&s);
    ck_assert_int_eq(waitpid(-1, NULL, WNOHANG), -1);
    workspace_close(&book.space);
    catalogue_free(&book.all);
}

static study_event next_event(void)
{
    study_event event = STUDY_NO_NEWS;
    while (event == STUDY_NO_NEWS && poll(&(struct pollfd){s.descriptor, POLLIN, 0}, 1, -1) > 0)
        event = study_update(&s);
    return event;
}

static void save_by(const char *script)
{
    typed(script);
    ck_assert_int_eq(next_event(), STUDY_SAVED);
    ck_assert_int_eq(s.checking.state, WORKER_RUNNING);
}

START_TEST(a_save_gives_a_result_and_full_marks_move_on)
{
    NEEDS_SIMULATOR();
    ck_assert_int_eq(s.checking.state, WORKER_NONE);
    save_by("printf '\\n__global__ void hello(void) { nonsense; }' >" HELLO ".cu");
    ck_assert_int_eq(next_event(), STUDY_CHECKED);
    ck_assert_int_eq(s.checked.graded.result.verdict, VERDICT_COMPILE_ERROR);
    ck_assert_int_eq(s.checked.graded.result.findings[0].places[0].line, 2);
    assert_contains(s.checked.graded.kernel_file, HELLO ".cu");

    save_by(ENDLESS);
    kill(s.checking.pid, SIGSTOP); /* so that it cannot end before the next save replaces it */
    ck_assert_int_eq(s.checked.state, WORKER_DONE);
    save_by(SOLVE(HELLO ".cu"));
    ck_assert_int_eq(next_event(), STUDY_MOVED_ON);
    ck_assert_str_eq(s.passed->name, "hello");
    ck_assert_str_eq(s.exercise->name, "who-am-i");
    ck_assert(study_progress(&s, s.passed)->solved);

    ck_assert(study_go_back(&s));
    ck_assert_int_eq(next_event(), STUDY_CHECKED);
    study_profile(&s);
    ck_assert_int_eq(next_event(), STUDY_PROFILED);
    ck_assert_int_eq(s.profile.costs.launch_count, 1);
    ck_assert_str_eq(s.profile.costs.launches[0].kernel, "hello");
    assert_contains(s.profile.costs.source, "threadIdx.x");
}

START_TEST(a_check_can_be_cancelled_or_die)
{
    NEEDS_SIMULATOR();
    save_by(ENDLESS);
    pid_t worker = s.checking.pid;
    study_cancel(&s);
    ck_assert(s.checking.state == WORKER_NONE && s.checked.state == WORKER_NONE);
    ck_assert_int_eq(kill(worker, 0), -1);

    study_check(&s);
    kill(s.checking.pid, SIGKILL);
    ck_assert_int_eq(next_event(), STUDY_CHECKED);
    ck_assert_int_eq(s.checked.graded.result.verdict, VERDICT_NOT_CHECKED);
    assert_contains(s.checked.failure, "abruptly");
}

START_TEST(hints_reset_and_moving_are_remembered)
{
    for (int i = 0; i < 5; i++)
        study_take_hint(&s);
    ck_assert_int_eq(progress_read(&book.space, "hello").hints, 3);
    ck_assert(!study_go_back(&s));
    assert_contains(s.notice.text, "first exercise");

    save_by("echo // mine >>03-add/add/add.cu");
    ck_assert_str_eq(s.exercise->name, "add");
    ck_assert_ptr_eq(progress_current(&book), s.exercise);
    study_reset(&s);
    assert_contains(s.notice.text, "add.cu.kept-1");
    ck_assert_int_eq(s.checking.state, WORKER_NONE);
    assert_says(0, "cat 03-add/add/add.cu.kept-1", "// mine");
    ck_assert(study_go_on(&s));
    ck_assert_str_eq(s.exercise->name, "hello");
}

static save save_after(saves *seen, const char *script, int ticks)
{
    save found = {0};
    typed(script);
    while (ticks-- > 0 && !found.exercise)
        found = saves_poll(seen);
    return found;
}

/* No events are needed, nor even a clock that moves. */
START_TEST(saves_are_found_by_looking)
{
    saves *seen = saves_create(&book);
    saves_follow(seen, &book.all.exercises[0]);
    ck_assert_ptr_null(save_after(seen, "touch " HELLO ".cu.swp", 5).exercise);

    const char *same_size_and_time =
        "cp -p " HELLO ".cu old; tr 0 1 <old >" HELLO ".cu; touch -r old " HELLO ".cu";
    ck_assert_int_eq(save_after(seen, same_size_and_time, 2).language, KB_CUDA);
    ck_assert_ptr_null(save_after(seen, "mv " HELLO ".cl away", 10).exercise);
    ck_assert_ptr_null(save_after(seen, "echo half >" HELLO ".cl", 1).exercise);
    ck_assert_ptr_null(save_after(seen, "echo whole >>" HELLO ".cl", 1).exercise);
    ck_assert_int_eq(save_after(seen, "", 1).language, KB_OPENCL);
    ck_assert_ptr_null(save_after(seen, "", 5).exercise);
    ck_assert_ptr_eq(save_after(seen, "echo >>03-add/add/add.c", 3).exercise,
                     &book.all.exercises[3]);
    saves_free(seen);
}

START_TEST(the_small_cases_are_heard_of_before_the_full_size_decides)
{
    NEEDS_SIMULATOR();
    save_by("sed 's/i < n/(float)i < n/' \"$KB_TREE/solutions/03-add/add/add.cu\" "
            ">03-add/add/add.cu");
    ck_assert_int_eq(next_event(), STUDY_ADVANCED);
    ck_assert(s.checking.state == WORKER_RUNNING && s.checking.stage.has_passed_small_cases);
    study_event event = STUDY_ADVANCED;
    while (event == STUDY_ADVANCED)
        event = next_event();
    ck_assert_int_eq(event, STUDY_CHECKED);
    ck_assert_int_eq(s.checked.graded.result.verdict, VERDICT_WRONG);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("session");
    tcase_add_checked_fixture(tests, enter_workspace, NULL);
    tcase_add_checked_fixture(tests, open_session, close_session);
    tcase_add_test(tests, a_save_gives_a_result_and_full_marks_move_on);
    tcase_add_test(tests, the_small_cases_are_heard_of_before_the_full_size_decides);
    tcase_add_test(tests, a_check_can_be_cancelled_or_die);
    tcase_add_test(tests, hints_reset_and_moving_are_remembered);
    tcase_add_test(tests, saves_are_found_by_looking);
    Suite *suite = suite_create("session");
    suite_add_tcase(suite, tests);
    return suite;
}
