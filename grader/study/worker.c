#include "study/worker.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/base.h"
#include "report/report.h"
#include "study/scratch.h"

/* The child sends JSON, and after it the costs of each launch as they lie in memory. */
static bool send_outcome(FILE *file, const graded_exercise *graded, const judge_costs *costs)
{
    json_t *outcome = json_pack("[o, o, o, o, b, f, I]", graded_exercise_json(graded),
                                report_json_string(costs->file), report_json_string(costs->source),
                                report_json_string(costs->size), costs->extrapolated,
                                costs->reference_microseconds, (json_int_t)costs->launch_count);
    json_dumpf(outcome, file, 0);
    if (costs->launch_count)
        fwrite(costs->launches, sizeof *costs->launches, costs->launch_count, file);
    return fclose(file) == 0;
}

static char *copy_of(const json_t *string)
{
    return json_is_string(string) ? kb_strdup(json_string_value(string)) : NULL;
}

static bool receive_outcome(FILE *file, graded_exercise *graded, judge_costs *costs)
{
    json_t *outcome = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL);
    size_t count = (size_t)json_integer_value(json_array_get(outcome, 6));
    *costs = (judge_costs){.file = copy_of(json_array_get(outcome, 1)),
                           .source = copy_of(json_array_get(outcome, 2)),
                           .size = copy_of(json_array_get(outcome, 3)),
                           .extrapolated = json_is_true(json_array_get(outcome, 4)),
                           .reference_microseconds = json_number_value(json_array_get(outcome, 5)),
                           .launches = kb_alloc(count + 1, sizeof *costs->launches)};
    costs->launch_count = fread(costs->launches, sizeof *costs->launches, count, file);
    bool is_whole = graded_exercise_from_json(json_array_get(outcome, 0), graded) == KB_OK &&
                    costs->launch_count == count;
    json_decref(outcome);
    return is_whole;
}

/* The parent's descriptors, such as a server's connections, must close when it closes them. */
static void close_all_but(int kept, int also_kept)
{
    DIR *open_files = opendir("/proc/self/fd");
    for (struct dirent *entry; open_files && (entry = readdir(open_files));) {
        int number = (int)strtol(entry->d_name, NULL, 10);
        if (number > STDERR_FILENO && number != kept && number != also_kept &&
            number != dirfd(open_files))
            close(number);
    }
    if (open_files)
        closedir(open_files);
}

typedef struct {
    int pipe;
    bool has_passed_small_cases;
} stage_sender;

/* A stage is shorter than PIPE_BUF, so it arrives whole or not at all. */
static void send_stage(void *context, judge_stage stage, const char *text)
{
    stage_sender *sender = context;
    sender->has_passed_small_cases |= stage == JUDGE_CONFIRMING;
    study_stage now = {sender->has_passed_small_cases, kb_say("%s", text)};
    (void)!write(sender->pipe, &now, sizeof now);
}

static void work(const study_session *s, bool is_profile, int pipe, int messages, int stages)
{
    setpgid(0, 0); /* so that a check does not run out of time during Ctrl-Z */
    signal(SIGTERM, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(messages, STDOUT_FILENO);
    dup2(messages, STDERR_FILENO);
    close_all_but(pipe, stages);
    scratch_begin();
    stage_sender sender = {stages};
    judge_request asked = s->asked;
    asked.on_stage = send_stage;
    asked.context = &sender;
    asked.exercise = s->exercise;
    asked.language = s->languages == TRACK_BOTH ? 0 : (kb_language)s->languages;
    chosen_files files;
    graded_exercise graded = {0};
    judge_costs costs = {0};
    kb_status status = files_choose(s->book, asked, NULL, 0, &files);
    if (status == KB_OK)
        status = is_profile ? files_profile(&files, &graded, &costs)
                            : files_check(s->book, &files, &graded);
    if (status != KB_OK)
        fputs(kb_last_error(), stderr);
    scratch_end();
    FILE *file = fdopen(pipe, "w");
    _exit(status == KB_OK && file && send_outcome(file, &graded, &costs) ? 0 : 1);
}

void worker_start(study_worker *worker, const study_session *s)
{
    worker_clear(worker);
    *worker = (study_worker){.state = WORKER_RUNNING,
                             .messages = memfd_create("messages", MFD_CLOEXEC),
                             .listener = s->descriptor};
    int ends[2] = {-1, -1}, stages[2] = {-1, -1};
    bool has_pipes = pipe2(ends, O_CLOEXEC) == 0 && pipe2(stages, O_CLOEXEC | O_NONBLOCK) == 0;
    worker->pid = has_pipes ? kb_fork(SIGTERM) : -1;
    if (worker->pid == 0)
        work(s, worker == &s->profile, ends[1], worker->messages, stages[1]);
    close(ends[1]);
    close(stages[1]);
    worker->stages = stages[0];
    worker->pipe = ends[0];
    epoll_ctl(worker->listener, EPOLL_CTL_ADD, worker->pipe, &(struct epoll_event){EPOLLIN});
}

/* One that could not be started has ended too. */
bool worker_has_ended(const study_worker *worker)
{
    return worker->state == WORKER_RUNNING &&
           (worker->pid < 0 || poll(&(struct pollfd){worker->pipe, POLLIN, 0}, 1, 0) > 0);
}

bool worker_has_advanced(study_worker *worker)
{
    return worker->state == WORKER_RUNNING &&
           read(worker->stages, &worker->stage, sizeof worker->stage) > 0;
}

static void end_process(study_worker *worker)
{
    if (worker->pid > 0) {
        kill(worker->pid, SIGTERM);
        kill(worker->pid, SIGCONT);
        kb_process_wait(worker->pid);
    }
    /* Closing is not enough while another forked process holds the pipe. */
    epoll_ctl(worker->listener, EPOLL_CTL_DEL, worker->pipe, NULL);
    close(worker->messages);
    close(worker->stages);
}

void worker_finish(study_worker *worker)
{
    FILE *file = fdopen(worker->pipe, "r");
    if (!file || !receive_outcome(file, &worker->graded, &worker->costs)) {
        char said[4096] = "";
        (void)!pread(worker->messages, said, sizeof said - 1, 0);
        worker->failure = kb_strdup(said[0] ? said : "The check ended abruptly.");
        worker->graded.result.verdict = VERDICT_NOT_CHECKED;
    }
    end_process(worker);
    if (file)
        fclose(file);
    worker->state = WORKER_DONE;
    worker->done_at = time(NULL);
}

void worker_clear(study_worker *worker)
{
    if (worker->state == WORKER_RUNNING) {
        end_process(worker);
        close(worker->pipe);
    }
    graded_exercise_free(&worker->graded);
    judge_costs_free(&worker->costs);
    free(worker->failure);
    *worker = (study_worker){0};
}
