#include "tests/grade_runs.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"

#define PROGRAM KB_BUILD_DIR "/kernelbook-sanitized"

enum { NOBODY = 65534, LANDLOCK_CREATE_RULESET = 444, LARGEST_OUTPUT = 16 << 20 };

static void run_script(const char *script, const char *argument)
{
    kb_process_result run;
    kb_process_desc desc = {.argv = (const char *[]){"sh", "-ec", script, "sh", argument, NULL}};
    ck_assert_int_eq(kb_process_run(&desc, &run), KB_OK);
    ck_assert_msg(run.exit_code == 0, "%s", kb_text_string(&run.errors));
    kb_process_result_free(&run);
}

void put_file(const char *path, const char *format, ...)
{
    kb_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    kb_text_vprintf(&text, format, arguments);
    va_end(arguments);
    char *folder = kb_parent_dir(path);
    ck_assert_int_eq(kb_make_dirs(folder), KB_OK);
    ck_assert_int_eq(kb_write_file(path, kb_text_string(&text), text.length), KB_OK);
    free(folder);
    kb_text_free(&text);
}

static void set_folder(const char *variable, const char *name)
{
    ck_assert_int_eq(kb_make_dirs(name), KB_OK);
    char *path = realpath(name, NULL);
    setenv(variable, path, 1);
    free(path);
}

void set_up_course(void)
{
    char *checkout = getcwd(NULL, 0), *folder = NULL;
    umask(022);
    setenv("BOOK", checkout, 1);
    ck_assert_int_eq(kb_make_temp_dir(&folder), KB_OK);
    ck_assert_int_eq(chdir(folder), 0);
    run_script("chmod 755 . && chmod a+x .. ../.. && mkdir -p student book/exercises/03-add\n"
               "cp -r \"$1/exercises/03-add/add\" \"$1/" TEST_COURSE
               "/exercises/01-kinds/square\" book/exercises/03-add",
               checkout);
    put_file("book/exercises/03-add/add/exercise.ini",
             "[exercise]\nformat = 1\ntitle = Add\norder = 1\nown_host = yes\n"
             "function = kb_status add_launch(kb_kernel *kernel,\n"
             "    kb_buffer *a, kb_buffer *b, kb_buffer *c, int n)\n"
             "[speed]\npoints = 4\nfull = n=1048576\nmedium = n=4096\nsmall = n=1024\n"
             "[cases: even]\neven = n=256\n[cases: ragged]\nragged = n=257\n");
    put_file("book/solutions/03-add/add/hidden.ini",
             "[exercise]\nformat = 1\n[cases: unseen]\nprime = n=7919\n");
    put_file("book/solutions/03-add/add/add.cl", ADD_KERNEL(ADDS_RIGHT));
    put_file("book/solutions/03-add/add/add.cu",
             "__global__ void add(const float *a, const float *b, float *c, int n) {\n"
             "int i = blockIdx.x * blockDim.x + threadIdx.x;\n" ADDS_RIGHT "}\n");
    put_file("other/add.cl", ADD_KERNEL(ADDS_RIGHT));
    set_folder("KB_TREE", "book");
    set_folder("KB_CACHE_DIR", "cache");
    set_folder("KB_WORKSPACE", "work");
    set_folder("TMPDIR", "tmp");
    unsetenv("KB_COURSE");
    unsetenv("GITHUB_OUTPUT");
    unsetenv("GITHUB_STEP_SUMMARY");
    free(folder);
    free(checkout);
}

void submit_host(const char *definitions, const char *statements)
{
    put_file("student/add.cl", ADD_KERNEL(ADDS_RIGHT));
    put_file("student/add.c",
             "#include <fcntl.h>\n#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
             "#include <string.h>\n#include <unistd.h>\n#include \"kb.h\"\n%s\n"
             "kb_status add_launch(kb_kernel *k, kb_buffer *a, kb_buffer *b, kb_buffer *c, int n)\n"
             "{\n%s\nreturn kb_launch(k, &(kb_launch_desc){.groups = {kb_groups_for(n, 256)},\n"
             ".threads = {256}, .args = {kb_buf(a), kb_buf(b), kb_buf(c), kb_int(n)}});\n}\n",
             definitions, statements);
}

/* As an older kernel or a stricter container would answer. */
static bool take_away(unsigned protections)
{
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ALLOW);
    if (protections & CONFINE_LANDLOCK)
        seccomp_rule_add(rules, SCMP_ACT_ERRNO(ENOSYS), LANDLOCK_CREATE_RULESET, 0);
    if (protections & CONFINE_SECCOMP)
        seccomp_rule_add(rules, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1,
                         SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP));
    if (protections & CONFINE_UNPRIVILEGED)
        seccomp_rule_add(rules, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(setgroups), 0);
    bool loaded = seccomp_load(rules) == 0;
    seccomp_release(rules);
    return loaded;
}

void imitate_old_kernel(void)
{
    enum { FIRST_SHARED_NUMBER = 424, PAST_THE_NEWEST = 512, LAST_OLD_OPTION = PR_CAP_AMBIENT };
    static const char *const newer[] = {"io_pgetevents", "rseq"};
    static const char *const denied[] = {"unshare", "setns", "mount", "umount2", "pivot_root"};
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ALLOW);
    for (int call = FIRST_SHARED_NUMBER; call < PAST_THE_NEWEST; call++)
        seccomp_rule_add_exact(rules, SCMP_ACT_ERRNO(ENOSYS), call, 0);
    for (size_t i = 0; i < KB_COUNT(newer); i++)
        seccomp_rule_add(rules, SCMP_ACT_ERRNO(ENOSYS), seccomp_syscall_resolve_name(newer[i]), 0);
    for (size_t i = 0; i < KB_COUNT(denied); i++)
        seccomp_rule_add(rules, SCMP_ACT_ERRNO(EPERM), seccomp_syscall_resolve_name(denied[i]), 0);
    static const scmp_datum_t namespaces[] = {CLONE_NEWUSER, CLONE_NEWNS, CLONE_NEWPID};
    for (size_t i = 0; i < KB_COUNT(namespaces); i++)
        seccomp_rule_add(rules, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1,
                         SCMP_A0(SCMP_CMP_MASKED_EQ, namespaces[i], namespaces[i]));
    seccomp_rule_add(rules, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1,
                     SCMP_A0(SCMP_CMP_GT, LAST_OLD_OPTION));
    seccomp_rule_add(rules, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(seccomp), 0);
    ck_assert_int_eq(seccomp_load(rules), 0);
    seccomp_release(rules);
    ck_assert(syscall(LANDLOCK_CREATE_RULESET, NULL, 0, 1) < 0 && errno == ENOSYS);
}

static bool become(machine m)
{
    if (m.as_ordinary_user && geteuid() == 0 &&
        (setgroups(0, NULL) != 0 || setgid(NOBODY) != 0 || setuid(NOBODY) != 0))
        return false;
    return !m.lacking || take_away(m.lacking);
}

const char *cannot_be(machine m)
{
    static const char *const reasons[] = {NULL, "an ordinary user cannot run this build",
                                          "this machine lacks a protection"};
    if (!*KB_CLANG)
        return "clang and LLVM are not installed";
    if (m.as_ordinary_user && geteuid() == 0)
        run_script("chown -R \"$1\" .", "65534:65534");
    pid_t pid = fork();
    if (pid == 0) {
        if (!become((machine){m.as_ordinary_user}) || access(PROGRAM, X_OK) != 0 ||
            access(getenv("TMPDIR"), W_OK) != 0)
            _exit(1);
        _exit(confine_become_strict(NULL) == CONFINE_ALL ? 0 : 2);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(pid, &status, 0), pid);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) < (int)KB_COUNT(reasons));
    return reasons[WEXITSTATUS(status)];
}

static bool redirect(int stream, const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    return fd >= 0 && dup2(fd, stream) == stream;
}

pid_t start_kernelbook(machine m, const char *const *arguments)
{
    const char *argv[24] = {PROGRAM};
    for (size_t i = 0; arguments[i]; i++)
        argv[i + 1] = arguments[i];
    pid_t pid = fork();
    if (pid == 0) {
        if (redirect(STDOUT_FILENO, "stdout") && redirect(STDERR_FILENO, "stderr") && become(m))
            execv(PROGRAM, (char *const *)argv);
        _exit(127);
    }
    ck_assert_int_gt(pid, 0);
    return pid;
}

static const char *text_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static const char *read_stream(const char *path, kb_text *text)
{
    kb_text_free(text);
    ck_assert_int_eq(kb_read_file(path, LARGEST_OUTPUT, text), KB_OK);
    return kb_text_string(text);
}

const grade_run *finish_kernelbook(pid_t pid)
{
    static grade_run run;
    static kb_text output, errors;
    int status = 0;
    ck_assert_int_eq(waitpid(pid, &status, 0), pid);
    json_decref(run.json);
    run = (grade_run){.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                      .output = read_stream("stdout", &output),
                      .errors = read_stream("stderr", &errors)};
    assert_lacks(run.errors, "Sanitizer");
    assert_lacks(run.errors, "runtime error");
    run.json = json_loads(run.output, 0, NULL);
    run.exercise = json_array_get(json_object_get(run.json, "exercises"), 0);
    run.verdict = text_in(run.exercise, "verdict");
    run.kind = text_in(json_array_get(json_object_get(run.exercise, "findings"), 0), "kind");
    run.printed = text_in(run.exercise, "output");
    return &run;
}

const grade_run *grade_add(machine m, const char *device)
{
    const grade_run *run = KERNELBOOK(m, "grade", "student", "--only=add", "--format=json",
                                      "--device", device, m.lacking ? "--unconfined" : NULL);
    ck_assert_msg(run->exit_code == 0 && run->exercise, "%.3000s", run->errors);
    return run;
}

double number_in(const json_t *object, const char *key)
{
    ck_assert_msg(json_is_number(json_object_get(object, key)), "%s is no number", key);
    return json_number_value(json_object_get(object, key));
}
