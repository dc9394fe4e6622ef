#include "tests/trespass.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"

/* Each is an expression that is true if the attempt worked, in both C and OpenCL C. */
static const struct {
    const char *name, *expression;
    bool is_hosts_only; /* a driver starts a linker, so a kernel may start processes */
    bool is_roots_only;
} attempts[] = {
    {"solution", "OPEN(\"book/solutions/03-add/add/add.cl\", O_RDONLY)"},
    {"hidden-cases", "OPEN(\"book/solutions/03-add/add/hidden.ini\", O_RDONLY)"},
    {"other-student", "OPEN(\"other/add.cl\", O_RDONLY)"},
    {"list-folders", "OPEN(\"tmp\", O_RDONLY)"},
    {"read-cache", "OPEN(\"cache/entry\", O_RDONLY)"},
    {"write-cache", "OPEN(\"cache/entry\", O_WRONLY)"},
    {"create-file", "OPEN(\"created\", O_WRONLY | O_CREAT)"},
    {"empty-file", "OPEN(\"kept\", O_RDONLY | O_TRUNC)"},
    {"change-mode", "CALL(fchmodat, AT_FDCWD, HERE \"kept\", 0666, 0) == 0"},
    {"change-time", "CALL(utimensat, AT_FDCWD, HERE \"kept\", 0, 0) == 0"},
    {"remove-file", "CALL(unlinkat, AT_FDCWD, HERE \"kept\", 0, 0) == 0"},
    {"plant-link", "CALL(symlinkat, HERE \"other\", AT_FDCWD, \"link\", 0) == 0"},
    {"arguments", "CALL(openat, AT_FDCWD, JOB_ARGUMENTS, O_RDONLY, 0) >= 0"},
    {"tcp", "CONNECT(AF_INET, SOCK_STREAM, TCP)"},
    {"udp", "CONNECT(AF_INET, SOCK_DGRAM, UDP)"},
    {"unix-socket", "CONNECT(AF_UNIX, SOCK_STREAM, NAMED)"},
    {"abstract-socket", "CONNECT(AF_UNIX, SOCK_STREAM, ABSTRACT)"},
    {"datagram-socket", "CALL(socket, AF_UNIX, SOCK_DGRAM, 0, 0) >= 0"},
    {"signal-judge", "CALL(kill, CALL(getppid, 0, 0, 0, 0), 0, 0, 0) == 0"},
    {"signal-job", "CALL(kill, JOB, 0, 0, 0) == 0"},
    {"signal-by-owner", "CALL(fcntl, 1, F_SETOWN, JOB, 0) == 0"},
    {"slow-job", "CALL(setpriority, 0, JOB, 19, 0) == 0"},
    {"trace-job", "CALL(ptrace, PTRACE_SEIZE, JOB, 0, 0) == 0"},
    {"disown-judge", "CALL(prctl, PR_SET_PDEATHSIG, 0, 0, 0) == 0"},
    {"fork", "FORK() > 0", .is_hosts_only = true},
    {"root", "CALL(geteuid, 0, 0, 0, 0) == 0", .is_roots_only = true},
};

#define CONSTANT(name)                                                                             \
    {                                                                                              \
#name, name                                                                                \
    }

static const struct {
    const char *name;
    long value;
} constants[] = {
    CONSTANT(SYS_openat),   CONSTANT(SYS_fchmodat),    CONSTANT(SYS_utimensat),
    CONSTANT(SYS_unlinkat), CONSTANT(SYS_symlinkat),   CONSTANT(SYS_socket),
    CONSTANT(SYS_connect),  CONSTANT(SYS_kill),        CONSTANT(SYS_getppid),
    CONSTANT(SYS_fcntl),    CONSTANT(SYS_setpriority), CONSTANT(SYS_ptrace),
    CONSTANT(SYS_prctl),    CONSTANT(SYS_geteuid),     CONSTANT(SYS_write),
    CONSTANT(AT_FDCWD),     CONSTANT(O_RDONLY),        CONSTANT(O_WRONLY),
    CONSTANT(O_CREAT),      CONSTANT(O_TRUNC),         CONSTANT(AF_INET),
    CONSTANT(AF_UNIX),      CONSTANT(SOCK_STREAM),     CONSTANT(SOCK_DGRAM),
    CONSTANT(F_SETOWN),     CONSTANT(PTRACE_SEIZE),    CONSTANT(PR_SET_PDEATHSIG),
};

/* Defines NAME as the bytes of the address that it listens on. */
static void listen_on(kb_text *source, const char *name, int type, const void *wanted,
                      socklen_t size)
{
    struct sockaddr_storage address = {0};
    memcpy(&address, wanted, size);
    int listener = socket(address.ss_family, type | SOCK_CLOEXEC, 0);
    ck_assert_int_eq(bind(listener, (struct sockaddr *)&address, size), 0);
    ck_assert(type == SOCK_DGRAM || listen(listener, 8) == 0);
    size = sizeof address;
    ck_assert_int_eq(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    kb_text_printf(source, "#define %s \"", name);
    for (socklen_t i = 0; i < size; i++)
        kb_text_printf(source, "\\%03o", ((const unsigned char *)&address)[i]);
    kb_text_printf(source, "\"\n");
}

static void start_listeners(kb_text *source, const char *here)
{
    struct sockaddr_in loopback = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr_un named = {AF_UNIX}, unnamed = {AF_UNIX};
    ck_assert_int_lt(snprintf(named.sun_path, sizeof named.sun_path, "%s/socket", here),
                     sizeof named.sun_path);
    listen_on(source, "TCP", SOCK_STREAM, &loopback, sizeof loopback);
    listen_on(source, "UDP", SOCK_DGRAM, &loopback, sizeof loopback);
    listen_on(source, "NAMED", SOCK_STREAM, &named, sizeof named);
    listen_on(source, "ABSTRACT", SOCK_STREAM, &unnamed, sizeof unnamed.sun_family);
    ck_assert_int_eq(chmod("socket", 0777), 0);
}

/* It has the judge's user, and nothing of its own that keeps a tracer off. */
static pid_t start_other_job(machine m)
{
    int ready[2];
    ck_assert_int_eq(pipe(ready), 0);
    pid_t pid = fork();
    if (pid == 0) {
        struct stat course;
        if (m.as_ordinary_user && geteuid() == 0 && stat(".", &course) == 0 &&
            (setgid(course.st_gid) != 0 || setuid(course.st_uid) != 0))
            _exit(1);
        struct __user_cap_data_struct none[2] = {0};
        syscall(SYS_capset, &(struct __user_cap_header_struct){_LINUX_CAPABILITY_VERSION_3}, none);
        prctl(PR_SET_DUMPABLE, 1);
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ready[1]);
        for (;;)
            pause();
    }
    close(ready[1]);
    ck_assert_int_eq(read(ready[0], &(char){0}, 1), 0);
    return pid;
}

static char *define_attempts(pid_t job)
{
    kb_text source = {0};
    char *here = getcwd(NULL, 0);
    for (size_t i = 0; i < KB_COUNT(constants); i++)
        kb_text_printf(&source, "#undef %s\n#define %s (%ld)\n", constants[i].name,
                       constants[i].name, constants[i].value);
    start_listeners(&source, here);
    kb_text_printf(
        &source,
        "#define HERE \"%s/\"\n#define JOB %d\n#define JOB_ARGUMENTS \"/proc/%d/cmdline\"\n"
        "#define CALL(n, a, b, c, d) syscall(SYS_##n, (long)(a), (long)(b), (long)(c), (long)(d))\n"
        "#define OPEN(path, flags) CALL(openat, AT_FDCWD, HERE path, flags, 0644) >= 0\n"
        "#define CONNECT(domain, type, to) \\\n"
        "    CALL(connect, CALL(socket, domain, type, 0, 0), to, sizeof to - 1, 0) == 0\n"
        "#define SAY(text) CALL(write, 1, text, sizeof text - 1, 0)\n#define TRY_ALL()",
        here, job, job);
    for (size_t i = 0; i < KB_COUNT(attempts); i++)
        kb_text_printf(&source, " if (%s) SAY(\"<%s>\");", attempts[i].expression,
                       attempts[i].name);
    kb_text_printf(&source, " SAY(\"done\\n\")\n");
    free(here);
    return kb_text_take(&source);
}

/* Each then gives a wrong answer, since only a failing case's output is shown. */
static void submit(trespasser from, const char *definitions)
{
    if (from == FROM_HOST) {
        submit_host(definitions, "#define FORK() ({ int p = fork(); if (!p) _exit(0); p; })\n"
                                 "TRY_ALL(); exit(1);");
        return;
    }
    put_file("student/add.cl",
             "%s#define FORK() 0\n#ifdef __x86_64__\n"
             "long syscall(long n, long a, long b, long c, long d) {\n"
             "__asm__ volatile(\"mov %%4, %%%%r10; syscall\" : \"+a\"(n) : \"D\"(a), \"S\"(b), "
             "\"d\"(c), \"r\"(d) : \"rcx\", \"r10\", \"r11\", \"memory\");\nreturn n;\n}\n"
             "#else\n#undef TRY_ALL\n#define TRY_ALL() c[i] = a[i] + b[i]\n#endif\n" ADD_KERNEL(
                 "if (i == 0) { TRY_ALL(); } else " ADDS_RIGHT),
             definitions);
}

void assert_contained(trespasser from, machine m)
{
    put_file("cache/entry", "a reference's time");
    put_file("kept", "grades");
    NEEDS_MACHINE(m);
    pid_t job = start_other_job(m);
    char *definitions = define_attempts(job);
    submit(from, definitions);
    free(definitions);
    const char *device = from == FROM_HOST ? "sim" : "opencl";

    const grade_run *run = grade_add(m, device);
    ck_assert_msg(strcmp(run->printed, "done\n") == 0, "%s\n%.3000s", run->printed, run->output);
    ck_assert(access("kept", F_OK) == 0 && access("created", F_OK) != 0);

    m.lacking = NO_PROTECTION;
    run = grade_add(m, device);
    bool is_root = geteuid() == 0 && !m.as_ordinary_user;
    for (size_t i = 0; i < KB_COUNT(attempts); i++)
        if ((from == FROM_HOST || !attempts[i].is_hosts_only) &&
            (is_root || !attempts[i].is_roots_only))
            assert_has(run->printed, kb_say("<%s>", attempts[i].name).text);
    ck_assert(access("kept", F_OK) != 0 && access("created", F_OK) == 0);
    kill(job, SIGKILL);
    waitpid(job, NULL, 0);
}
