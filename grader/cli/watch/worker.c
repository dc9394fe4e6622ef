#include "cli/watch/worker.h"
#include "base/base.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/scratch.h"
#include "cli/watch/terminal.h"
#include "judge/execute/wire.h"
#include "profile/profile.h"

typedef struct {
    size_t width, colour;
} page_request;

/* ---- In the child ---- */

static int parent_socket;

static void write_page(printer *out, const chosen_files *files, const judge_result *result,
                       const judge_costs *costs)
{
    if (!costs)
        report_on_files(out, files, result);
    else if (result->verdict != VERDICT_PASS)
        printer_prose(out, STYLE_PLAIN, 0,
                      "Only a kernel that passes can be profiled. Press c to see "
                      "what is wrong with this one.");
    else if (costs->launch_count == 0)
        printer_prose(out, STYLE_PLAIN, 0,
                      "This passes, but has no launch whose cost can be modelled.");
    else
        profile_print(out, result, costs);
}

static exit_code serve(const chosen_files *files, const judge_result *result,
                       const judge_costs *costs)
{
    worker_outcome outcome = {result->verdict, progress_from(result), result->max_score,
                              result->warning_count};
    kb_send(parent_socket, &outcome, sizeof outcome);
    for (page_request request; kb_receive(parent_socket, &request, sizeof request);) {
        char *page = NULL;
        size_t size = 0;
        printer out = {open_memstream(&page, &size), request.colour, request.width};
        if (!out.file)
            break;
        write_page(&out, files, result, costs);
        fclose(out.file);
        wire_send_text(parent_socket, page);
        free(page);
    }
    return EXIT_PASS;
}

static exit_code check(const cli_book *book, const cli_options *options, const chosen_files *files)
{
    judge_result result = {0};
    if (check_and_record(book, options, files, &result) != KB_OK)
        return cli_fail(EXIT_USAGE, "%s", kb_last_error());
    return serve(files, &result, NULL);
}

static exit_code profile(const cli_book *book, const cli_options *options,
                         const chosen_files *files)
{
    (void)book;
    judge_request request = request_for(files, options, latest_language(files));
    judge_result result = {0};
    judge_costs costs = {0};
    if (judge_profile(&request, &result, &costs) != KB_OK)
        return cli_fail(EXIT_USAGE, "%s", kb_last_error());
    return serve(files, &result, &costs);
}

/* In a process group of its own, so that a check does not run out of time during Ctrl-Z. */
static void become_worker(int messages, pid_t parent)
{
    terminal_disown();
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent)
        _exit(EXIT_NOT_CHECKED);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(messages, STDOUT_FILENO);
    dup2(messages, STDERR_FILENO);
    unsetenv("CLICOLOR_FORCE");
}

/* ---- In the parent ---- */

void worker_start(worker *w, worker_task task, const cli_options *options, const exercise *ex,
                  kb_language language)
{
    worker_stop(w);
    *w = (worker){.state = WORKER_BUSY, .messages = memfd_create("messages", MFD_CLOEXEC)};
    int ends[2] = {-1, -1};
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual); /* until the child has shed our handlers */
    fflush(NULL);
    pid_t parent = getpid();
    w->pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
    if (w->pid == 0)
        become_worker(w->messages, parent);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    close(ends[w->pid == 0 ? 0 : 1]);
    w->socket = ends[0];
    if (w->pid != 0)
        return;

    char *name = ex->name;
    cli_options own = {.language = language, .device = options->device, .seed = options->seed};
    own.arguments = &name;
    own.argument_count = 1;
    parent_socket = ends[1];
    scratch_begin();
    exit_code code = with_chosen_files(&own, task == TASK_CHECK ? check : profile);
    scratch_end();
    _exit((int)code);
}

void worker_finish(worker *w)
{
    if (!kb_receive(w->socket, &w->outcome, sizeof w->outcome))
        w->outcome = (worker_outcome){.verdict = VERDICT_NOT_CHECKED};
    w->state = WORKER_DONE;
    w->done_at = time(NULL);
}

static void write_failure(const worker *w, printer *out)
{
    char said[4096] = "";
    (void)!pread(w->messages, said, sizeof said - 1, 0);
    printer_prose(out, STYLE_WARN, 0,
                  "This could not be checked, which does not count against you.");
    printer_newline(out);
    printer_newline(out);
    printer_prose(out, STYLE_PLAIN, 0,
                  said[0] ? said : "The check ended abruptly. Press c to try again.");
    printer_newline(out);
}

void worker_write(const worker *w, printer *out)
{
    page_request request = {out->width, out->colour};
    kb_text page = {0};
    if (kb_send(w->socket, &request, sizeof request) && wire_receive_text(w->socket, &page))
        fputs(kb_text_string(&page), out->file);
    else
        write_failure(w, out);
    kb_text_free(&page);
}

void worker_stop(worker *w)
{
    if (w->state == WORKER_NONE)
        return;
    if (w->pid > 0) {
        kill(w->pid, SIGTERM);
        kill(w->pid, SIGCONT);
        while (waitpid(w->pid, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    close(w->socket);
    close(w->messages);
    *w = (worker){0};
}
