/* Tries every mutant in one run of a suite.
 *
 * A mutant is the real code until its condition first comes out differently. There the test forks,
 * and the child finishes the test as that mutant. It is killed if it fails, crashes or hangs. */
#include "tests/mutants/mutant.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_MUTANTS = 4096, LIMIT_MICROSECONDS = 300000, HANG_FACTOR = 4 };

enum { ALIVE = '.', KILLED = 'k' };

static char *fates;   /* a character for each, in the file that KB_MUTANT_FATES names */
static unsigned self; /* 0 in the real code */
static bool tried[MAX_MUTANTS], overran[MAX_MUTANTS]; /* in this test */
static _Thread_local bool can_fork;                   /* a fork loses the other threads */

/* To overrun is to hang only where the real code is much quicker. */
static void count_hangs(void)
{
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    bool is_quick =
        used.ru_utime.tv_sec == 0 && HANG_FACTOR * used.ru_utime.tv_usec < LIMIT_MICROSECONDS;
    for (unsigned i = 0; !self && is_quick && i < MAX_MUTANTS; i++)
        if (overran[i])
            fates[i] = KILLED;
}

__attribute__((constructor)) static void map_results(void)
{
    const char *path = getenv("KB_MUTANT_FATES");
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    fates = mmap(NULL, MAX_MUTANTS, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (fates == MAP_FAILED) {
        perror("KB_MUTANT_FATES");
        abort();
    }
    can_fork = true;
    atexit(count_hangs);
}

static void become(unsigned number)
{
    self = number;
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = LIMIT_MICROSECONDS}, NULL);
}

bool is_mutant(unsigned number)
{
    if (self || tried[number] || fates[number] != ALIVE || !can_fork)
        return number == self;
    tried[number] = true;
    pid_t child = fork();
    if (child == 0) {
        become(number);
        return true;
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        abort();
    overran[number] = WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM;
    if (status != 0 && !overran[number])
        fates[number] = KILLED;
    return false;
}

/* The linker's --wrap fixes these names. Check must not hear of a mutant's failure. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __real__ck_assert_failed(const char *file, int line, const char *what, const char *format,
                              ...);

void __wrap__ck_assert_failed(const char *file, int line, const char *what, const char *format, ...)
{
    (void)format;
    if (self)
        _exit(EXIT_FAILURE);
    __real__ck_assert_failed(file, line, what, NULL);
}
/* NOLINTEND(bugprone-reserved-identifier) */
