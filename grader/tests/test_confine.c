#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/confine.h"
#include "confine/isolation.h"
#include "tests/harness.h"

static char *scratch, *outside;
static confine_result result;

static void set_up(void)
{
    ck_assert_int_eq(kb_make_temp_dir(&scratch), KB_OK);
    ck_assert_int_eq(kb_make_temp_dir(&outside), KB_OK);
    ck_assert_int_eq(chdir(outside), 0);
    ck_assert_int_eq(kb_make_dirs("answers"), KB_OK);
    ck_assert_int_eq(kb_write_file("task", "task", 4), KB_OK);
    ck_assert_int_eq(kb_write_file("answers/one", "answer", 6), KB_OK);
    setenv("OUTSIDE", outside, 1);
}

static void run(confine_desc desc, const char *const *argv)
{
    desc.argv = argv;
    desc.scratch = scratch;
    confine_result_free(&result);
    ck_assert_msg(confine_run(&desc, &result) == KB_OK, "%s", kb_last_error());
}

static void run_script(confine_desc desc, const char *script)
{
    desc.may_spawn = true;
    static const char *const usual_env[] = {"OUTSIDE", NULL};
    if (!desc.env)
        desc.env = usual_env;
    run(desc, (const char *[]){"sh", "-c", script, NULL});
}

/* Builds ./program in the scratch folder, with a confined compiler. */
static void compile(const char *body, const char *flag)
{
    char *path = kb_format("%s/program.c", scratch);
    char *source = kb_format("#include <errno.h>\n#include <pthread.h>\n#include <stdlib.h>\n"
                             "#include <string.h>\n#include <sys/socket.h>\n#include <unistd.h>\n"
                             "void *idle(void *p) { return p; }\nint main(void) { %s }\n",
                             body);
    ck_assert_int_eq(kb_write_file(path, source, strlen(source)), KB_OK);
    run((confine_desc){.may_spawn = true},
        (const char *[]){"gcc", flag, "program.c", "-o", "program", NULL});
    ck_assert_msg(result.exit_code == 0, "%s", kb_text_string(&result.errors));
    free(source);
    free(path);
}

static void run_program(confine_desc desc)
{
    char *path = kb_format("%s/program", scratch);
    run(desc, (const char *[]){path, NULL});
    free(path);
}

static const char *output(void)
{
    return kb_text_string(&result.output);
}

static confine_child *start_script(confine_desc desc, const char *script)
{
    desc.argv = (const char *[]){"sh", "-c", script, NULL};
    desc.scratch = scratch;
    desc.may_spawn = true;
    confine_child *child;
    ck_assert_msg(confine_start(&desc, &child) == KB_OK, "%s", kb_last_error());
    return child;
}

START_TEST(reports_exit_code_and_streams)
{
    run_script((confine_desc){0}, "echo out; echo err >&2; exit 7");
    ck_assert_int_eq(result.end, CONFINE_EXITED);
    ck_assert_int_eq(result.exit_code, 7);
    ck_assert_str_eq(output(), "out\n");
    ck_assert_str_eq(kb_text_string(&result.errors), "err\n");
}

START_TEST(reports_a_signal)
{
    compile("abort();", "-O0");
    run_program((confine_desc){0});
    ck_assert_int_eq(result.end, CONFINE_SIGNALED);
    ck_assert_int_eq(result.signal, SIGABRT);
    ck_assert_int_eq(result.exit_code, -1);
}

START_TEST(names_a_program_that_cannot_start)
{
    const char *names[] = {"no-such-program", "./no-such-program", "./task"};
    confine_desc desc = {.argv = (const char *[]){names[_i], NULL}, .scratch = scratch};
    ck_assert_int_eq(confine_run(&desc, &result), KB_NOT_FOUND);
    ck_assert_ptr_nonnull(strstr(kb_last_error(), names[_i]));
}

static const struct {
    const char *script;
    confine_limits limits;
    confine_end end;
} overruns[] = {
    {"sleep 60", {.wall_seconds = 0.05}, CONFINE_TIMEOUT},
    {"exec >&- 2>&-; sleep 60", {.wall_seconds = 0.05}, CONFINE_TIMEOUT},
    {"while :; do :; done", {.cpu_seconds = 1}, CONFINE_TIMEOUT},
    {"yes", {.output = 1000}, CONFINE_FLOOD},
    {"yes >&2", {0}, CONFINE_FLOOD},
    {"printf 12345", {.output = 4}, CONFINE_FLOOD},
    {"printf 1234", {.output = 4}, CONFINE_EXITED},
    {"exec yes >file", {.file_size = 4096}, CONFINE_FLOOD},
    {"head -c 200M /dev/zero | tail | sleep 20", {.memory = 32 << 20}, CONFINE_MEMORY},
};

START_TEST(tells_the_limits_apart)
{
    run_script((confine_desc){.limits = overruns[_i].limits}, overruns[_i].script);
    ck_assert_int_eq(result.end, overruns[_i].end);
    if (overruns[_i].limits.output)
        ck_assert_uint_eq(result.output.length, overruns[_i].limits.output);
}

START_TEST(runs_asan_under_a_memory_limit)
{
    compile("char *p = malloc(4); return p[4];", "-fsanitize=address");
    run_program((confine_desc){.limits.memory = 256 << 20});
    ck_assert_int_eq(result.end, CONFINE_EXITED);
    ck_assert_ptr_nonnull(strstr(kb_text_string(&result.errors), "heap-buffer-overflow"));
}

START_TEST(kills_descendants)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    run_script((confine_desc){.fds = {ends[1]}, .fd_count = 1}, "sleep 600 & setsid sleep 600 &");
    close(ends[1]);
    SKIP_UNLESS(result.isolation & CONFINE_SECCOMP, "this kernel has no seccomp");
    char byte;
    ck_assert_int_eq(read(ends[0], &byte, 1), 0); /* no process holds the other end any more */
}

START_TEST(inherits_only_what_it_is_given)
{
    setenv("PASSED", "yes", 1);
    setenv("PRIVATE", "leak", 1);
    int stray = fcntl(STDOUT_FILENO, F_DUPFD, 40);
    ck_assert_int_eq(stray, 40);
    run_script((confine_desc){.env = (const char *[]){"PASSED", "SET=1", "UNSET", NULL}},
               "echo $PASSED $SET $PRIVATE ${UNSET-none}; cat; test ! -e /proc/self/fd/40 &&"
               "test . -ef \"$HOME\"");
    ck_assert_str_eq(output(), "yes 1 none\n");
    ck_assert_int_eq(result.exit_code, 0);
}

START_TEST(talks_to_several_children_at_once)
{
    enum { CHILDREN = 4 };
    confine_child *children[CHILDREN];
    int ends[CHILDREN][2];
    for (int i = 0; i < CHILDREN; i++) {
        ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends[i]), 0);
        children[i] = start_script((confine_desc){.fds = {ends[i][1]}, .fd_count = 1},
                                   "read -r word <&3; echo $word; printf . >&3; sleep 60");
        close(ends[i][1]);
    }
    for (int i = CHILDREN - 1; i >= 0; i--) {
        char word[] = {(char)('a' + i), '\n', '\0'}, byte;
        ck_assert_int_eq(write(ends[i][0], word, 2), 2);
        ck_assert_int_eq(read(ends[i][0], &byte, 1), 1);
        kb_text text = {0};
        confine_take_output(children[i], &text, NULL);
        ck_assert_str_eq(kb_text_string(&text), word);
        kb_text_free(&text);
        if (i % 2) {
            confine_set_deadline(children[i], 0.01);
            ck_assert_int_eq(read(ends[i][0], &byte, 1), 0);
        }
        confine_stop(children[i], &result);
        ck_assert_int_eq(result.end, i % 2 ? CONFINE_TIMEOUT : CONFINE_STOPPED);
        ck_assert_str_eq(output(), "");
    }
}

START_TEST(reads_and_writes_only_where_allowed)
{
    const char *script = "cat \"$OUTSIDE/task\" \"$OUTSIDE/answers/one\";"
                         "touch \"$OUTSIDE/new\" && printf +wrote; touch own && printf +own";
    const char *const folder[] = {outside, NULL};
    run_script((confine_desc){0}, script);
    SKIP_UNLESS(result.isolation & CONFINE_LANDLOCK, "this kernel has no Landlock");
    ck_assert_str_eq(output(), "+own");
    run_script((confine_desc){.readable = folder}, script);
    ck_assert_str_eq(output(), "taskanswer+own");
    run_script((confine_desc){.readable = folder, .hidden = (const char *[]){"answers", NULL}},
               script);
    ck_assert_str_eq(output(), "task+own");
    run_script((confine_desc){.writable = folder}, script);
    ck_assert_str_eq(output(), "taskanswer+wrote+own");
}

START_TEST(refuses_sockets_and_processes_unless_asked)
{
    compile(
        "pthread_t thread; int child = fork(); if (child == 0) _exit(0);"
        "return (socket(AF_INET, SOCK_STREAM, 0) >= 0) + 2 * (child > 0) +"
        "4 * (socket(AF_UNIX, SOCK_STREAM, 0) >= 0) + 8 * !pthread_create(&thread, 0, idle, 0);",
        "-pthread");
    run_program((confine_desc){0});
    SKIP_UNLESS(result.isolation & CONFINE_SECCOMP, "this kernel has no seccomp");
    ck_assert_int_eq(result.exit_code, 8);
    run_program((confine_desc){.may_spawn = true, .use_drivers = true});
    ck_assert_int_eq(result.exit_code, 8 + 4 + 2);
}

START_TEST(cannot_signal_its_parent)
{
    run_script((confine_desc){0}, "kill -0 $$ && echo self; kill -0 $PPID && echo parent");
    SKIP_UNLESS(result.isolation & CONFINE_SECCOMP, "this kernel has no seccomp");
    ck_assert_str_eq(output(), "self\n");
}

/* The fallback for kernels whose Landlock cannot scope signals. */
START_TEST(the_filter_alone_stops_signals)
{
    syscall_filter filter;
    syscall_filter_prepare(&(confine_desc){0}, true, &filter);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        if (!syscall_filter_enter(&filter))
            _exit(4);
        _exit((kill(getpid(), 0) == 0) + 2 * (kill(getppid(), 0) == 0));
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    SKIP_UNLESS(WEXITSTATUS(status) != 4, "this kernel has no seccomp");
    ck_assert_int_eq(WEXITSTATUS(status), 1);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("confine");
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, reports_exit_code_and_streams);
    tcase_add_test(tests, reports_a_signal);
    tcase_add_loop_test(tests, names_a_program_that_cannot_start, 0, 3);
    tcase_add_loop_test(tests, tells_the_limits_apart, 0, KB_COUNT(overruns));
    tcase_add_test(tests, runs_asan_under_a_memory_limit);
    tcase_add_test(tests, kills_descendants);
    tcase_add_test(tests, inherits_only_what_it_is_given);
    tcase_add_test(tests, talks_to_several_children_at_once);
    tcase_add_test(tests, reads_and_writes_only_where_allowed);
    tcase_add_test(tests, refuses_sockets_and_processes_unless_asked);
    tcase_add_test(tests, cannot_signal_its_parent);
    tcase_add_test(tests, the_filter_alone_stops_signals);
    Suite *suite = suite_create("confine");
    suite_add_tcase(suite, tests);
    return suite;
}
