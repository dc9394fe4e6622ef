/* `kernelbook class` over several runs: kills, changes and shards. */
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "tests/classes.h"

enum { STUDENTS = 6 };

#define GRADES "student,id,add,total\n0,0,0,0\n1,1,10,10\n2,2,0,0\n3,3,10,10\n4,4,0,0\n5,5,10,10\n"

static void lay_class(void)
{
    for (int i = 0; i < STUDENTS; i++)
        lay(kb_say("d/%d/add.cu", i).text,
            kb_say("%s// %d\n", i % 2 ? RIGHT_ADD : UNGUARDED_ADD, i).text);
}

static pid_t start_class(const char *flag)
{
    pid_t child = fork();
    if (child == 0) {
        setpgid(0, 0);
        int log = open("log", O_WRONLY | O_CREAT | O_APPEND, 0666);
        dup2(log, STDOUT_FILENO);
        dup2(log, STDERR_FILENO);
        execl(CLASS_PROGRAM, CLASS_PROGRAM, "class", "d", "--out=out", "--unconfined", flag, NULL);
        _exit(127);
    }
    return child;
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

/* A result that is stored again is a new file. */
static struct timespec stored_at(int student)
{
    struct stat info = {0};
    stat(kb_say("out/results/%d/add.json", student).text, &info);
    return info.st_mtim;
}

static const struct {
    int number;
    bool to_group;
} kills[] = {{SIGKILL, false}, {SIGKILL, true}, {SIGTERM, false}, {SIGINT, true}};

START_TEST(a_killed_run_resumes_with_nothing_lost_or_repeated)
{
    NEEDS_SIMULATOR();
    lay_class();
    pid_t child = start_class("--jobs=2");
    while (count_files("out/results/*/add.json") < 2 && waitpid(child, NULL, WNOHANG) == 0)
        usleep(2000);
    kill(kills[_i].to_group ? -child : child, kills[_i].number);
    int end = 0;
    waitpid(child, &end, 0);
    ck_assert_msg(WIFSIGNALED(end) && WTERMSIG(end) == kills[_i].number, "%s", text_in("log"));
    struct timespec before[STUDENTS];
    for (int i = 0; i < STUDENTS; i++)
        before[i] = stored_at(i);
    ck_assert_uint_lt(count_files("out/results/*/add.json"), STUDENTS);

    CLASS("d");
    assert_file("out/grades.csv", GRADES);
    for (int i = 0; i < STUDENTS; i++)
        ck_assert(!before[i].tv_sec || before[i].tv_nsec == stored_at(i).tv_nsec);
}

static void shell(const char *command)
{
    kb_process_result run;
    kb_process_run(&(kb_process_desc){.argv = (const char *[]){"sh", "-ec", command, NULL}}, &run);
    ck_assert_msg(run.exit_code == 0, "%s", kb_text_string(&run.errors));
    kb_process_result_free(&run);
}

START_TEST(only_what_has_changed_is_graded_again)
{
    NEEDS_SIMULATOR();
    shell("for top in exercises solutions; do mkdir -p tree/$top/03-add; "
          "cp -r \"$KB_TREE\"/$top/03-add/add tree/$top/03-add; done");
    setenv("KB_TREE", "tree", 1);
    lay("d/a/add.cu", UNGUARDED_ADD);
    lay("d/b/add.cu", UNGUARDED_ADD);
    assert_holds(CLASS("d"), "2 checks run");
    shell("touch d/*/*; echo >>tree/exercises/03-add/add/README.md; tar cf moved.tar d");
    assert_holds(CLASS("moved.tar"), "0 checks run");

    lay("d/a/add.cu", RIGHT_ADD);
    assert_holds(CLASS("d", "--student=b"), "a: keeps 1 earlier score");
    assert_holds(CLASS("d"), "1 check run");
    assert_file("out/grades.csv", "student,id,add,total\na,a,10,10\nb,b,0,0\n");
    lay("out/results/b/add.json", "{\"format\": 1, \"finger");
    assert_holds(CLASS("d"), "1 check run");
    shell("echo >>tree/solutions/03-add/add/hidden.ini");
    assert_holds(CLASS("d"), "2 checks run");
    assert_holds(CLASS("d", "--seed=5"), "2 checks run");
    lay("course.ini", "[course]\nformat = 1\n[assignment: lab]\nexercises = add\npoints = 4\n");
    assert_holds(CLASS("d"), "2 checks run");
    assert_file("out/grades.csv", "student,id,add,total\na,a,4,4\nb,b,0,0\n");
    assert_file("out/seed", "5\n");

    shell("rm -r d/b");
    assert_holds(CLASS("d"), "1 submission graded earlier is not in this download");
    ck_assert_uint_eq(count_files("out/feedback/*") + count_files("out/sources/add/*"), 2);
}

START_TEST(shards_merge_to_the_grades_of_one_run)
{
    NEEDS_SIMULATOR();
    lay_class();
    assert_holds(CLASS("d", "--shard=3/3"), "2 of 6 students");
    assert_file("out/grades.csv", "student,id,add,total\n0,0,0,0\n3,3,10,10\n");
    ck_assert(access("out/feedback.zip", F_OK) != 0);
    pid_t children[] = {start_class("--shard=1/3"), start_class("--shard=2/3"),
                        start_class("--shard=2/3")};
    for (size_t i = 0; i < KB_COUNT(children); i++) {
        int end;
        ck_assert_msg(waitpid(children[i], &end, 0) > 0 && end == 0, "%s", text_in("log"));
    }
    assert_file("out/grades.csv", GRADES);
    ck_assert(access("out/feedback.zip", F_OK) == 0);
    assert_holds(CLASS("d", "--shard=0/3"), "0 checks run");
    ck_assert_uint_eq(count_files("out/*.edited-*"), 0);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("class-runs");
    tcase_add_checked_fixture(tests, enter_empty_folder, NULL);
    tcase_add_loop_test(tests, a_killed_run_resumes_with_nothing_lost_or_repeated, 0,
                        KB_COUNT(kills));
    tcase_add_test(tests, only_what_has_changed_is_graded_again);
    tcase_add_test(tests, shards_merge_to_the_grades_of_one_run);
    Suite *suite = suite_create("class-runs");
    suite_add_tcase(suite, tests);
    return suite;
}
