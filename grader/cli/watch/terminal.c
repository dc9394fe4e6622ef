#include "cli/watch/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

#include "base/base.h"

enum { USUAL_ROWS = 24, USUAL_COLUMNS = 80, SIGNAL_STACK = 1 << 17 };

/* The alternate screen, and no cursor. */
static const char ENTER[] = "\033[?1049h\033[?25l", LEAVE[] = "\033[0m\033[?25h\033[?1049l";

static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT,
                                    SIGBUS,  SIGFPE,  SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE,
                                    SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ, SIGSYS};

static struct sigaction previous[NSIG];
static struct termios usual, raw;
static volatile sig_atomic_t is_open, is_entered, was_stopped, was_resized;
static int guardian_socket = -1;
static pid_t guardian;

static void tell_guardian(char entered)
{
    send(guardian_socket, &entered, 1, MSG_NOSIGNAL);
}

/* By now the shell may have set modes of its own, and those must stay. */
static void guard(int socket)
{
    setsid();
    char entered = 0;
    for (char news; read(socket, &news, 1) == 1;)
        entered = news;
    struct termios now;
    if (entered && tcgetattr(STDIN_FILENO, &now) == 0) {
        if (now.c_lflag == raw.c_lflag && now.c_cc[VINTR] == raw.c_cc[VINTR])
            tcsetattr(STDIN_FILENO, TCSANOW, &usual);
        (void)!write(STDOUT_FILENO, LEAVE, strlen(LEAVE));
    }
    _exit(0);
}

static void start_guardian(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return;
    guardian = kb_fork(0);
    close(ends[guardian == 0 ? 0 : 1]);
    if (guardian == 0)
        guard(ends[1]);
    guardian_socket = ends[0];
}

static void handle(int number, void (*handler)(int))
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, NULL);
}

/* Safe in a signal handler. If make has died first, we are in the background by now. */
void terminal_leave(void)
{
    if (!is_entered)
        return;
    is_entered = false;
    handle(SIGTTOU, SIG_IGN);
    struct termios now;
    if (tcgetattr(STDIN_FILENO, &now) == 0 && now.c_cc[VINTR] == raw.c_cc[VINTR])
        tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    (void)!write(STDOUT_FILENO, LEAVE, strlen(LEAVE));
    tell_guardian(false);
    handle(SIGTTOU, SIG_DFL);
    handle(SIGTSTP, SIG_DFL);
}

/* Each of these raises its signal again, to be delivered as it would have been without us. */
static void on_fatal(int number)
{
    int saved = errno;
    terminal_leave();
    is_open = false;
    sigaction(number, &previous[number], NULL);
    raise(number);
    errno = saved;
}

static void on_stop(int number)
{
    int saved = errno;
    terminal_leave();
    was_stopped = true;
    handle(number, SIG_DFL);
    raise(number);
    errno = saved;
}

static void on_disturbance(int number)
{
    *(number == SIGCONT ? &was_stopped : &was_resized) = true;
}

void terminal_enter(void)
{
    if (!is_open)
        return;
    /* In the background this stops us until we are brought back. */
    while (tcsetattr(STDIN_FILENO, TCSANOW, &raw) != 0 && errno == EINTR && is_open)
        continue;
    tell_guardian(true);
    is_entered = was_resized = true;
    handle(SIGTSTP, on_stop);
    terminal_write(ENTER, strlen(ENTER));
}

static void catch_signals(void)
{
    static char stack[SIGNAL_STACK]; /* a crash may be the overflow of the usual one */
    stack_t old;
    if (sigaltstack(NULL, &old) == 0 && (old.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < KB_COUNT(fatal_signals); i++) {
        int number = fatal_signals[i];
        sigaction(number, NULL, &previous[number]);
        if (previous[number].sa_handler != SIG_IGN)
            handle(number, on_fatal);
    }
    handle(SIGWINCH, on_disturbance);
    handle(SIGCONT, on_disturbance);
}

bool terminal_open(void)
{
    const char *kind = getenv("TERM");
    if ((kind && strcmp(kind, "dumb") == 0) || !isatty(STDOUT_FILENO) || !isatty(STDIN_FILENO))
        return false;
    tcdrain(STDIN_FILENO); /* waits for the foreground, so that these are not the shell's modes */
    if (tcgetattr(STDIN_FILENO, &usual) != 0)
        return false;
    raw = usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_iflag &= ~(tcflag_t)IXON; /* a Ctrl-S that was meant for the editor would freeze it */
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    /* Read as keys, these let us give the terminal back before make and the shell hear of them. */
    raw.c_cc[VINTR] = raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    start_guardian();
    catch_signals();
    is_open = true;
    terminal_enter();
    return true;
}

void terminal_close(void)
{
    terminal_leave();
    is_open = false;
    if (guardian_socket >= 0)
        close(guardian_socket);
    if (guardian > 0)
        kb_process_wait(guardian);
    guardian_socket = guardian = -1;
}

void terminal_suspend(void)
{
    terminal_leave();
    kill(0, SIGTSTP);
    terminal_enter();
}

bool terminal_was_disturbed(void)
{
    if (was_stopped) {
        was_stopped = false;
        terminal_enter();
    }
    bool was = was_resized;
    was_resized = false;
    return was;
}

terminal_size terminal_measure(void)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return (terminal_size){size.ws_row ? size.ws_row : USUAL_ROWS,
                           size.ws_col ? size.ws_col : USUAL_COLUMNS};
}

void terminal_write(const char *bytes, size_t size)
{
    for (size_t done = 0; done < size && is_entered;) {
        ssize_t put = write(STDOUT_FILENO, bytes + done, size - done);
        if (put < 0 && errno != EINTR && errno != EAGAIN)
            return;
        done += (size_t)KB_MAX(put, 0);
    }
}
