#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "compat/compat.h"
#include "judge/execute/internal.h"
#include "toolchain/toolchain.h"

#define RECORD "kernelbook-record"

enum { MAX_FILE = 256 << 20, SPARE_DISK = 1 << 20, SHOWN_OUTPUT = 300 };

static bool write_input(const char *folder, const case_array *array, decision *d)
{
    void *bytes = case_array_initial(array);
    bool written = write_in_folder(folder, array->array.desc.name, bytes, array->size, d);
    free(bytes);
    return written;
}

/* Our OpenCL library looks there for the lines of a kernel that is written as a string. */
static bool copy_host_source(const submission *s, const char *folder, decision *d)
{
    return s->language != KB_OPENCL ||
           write_in_folder(folder, s->host.name, s->host.text, strlen(s->host.text), d);
}

/* A number is its own text, and an array is the name of its file. */
static bool lay_out(const session *s, const binding *bound, const char *folder, command_line *line,
                    decision *d)
{
    command_add(line, s->submission->host_program);
    for (size_t i = 0; i < bound->call.count; i++) {
        const prototype_param *param = &s->build->function.params[i];
        const case_array *array = bound->arrays[i];
        if (param->passing != PASS_NUMBER && param->passing != PASS_MEMORY)
            return decide_not_checked(d, "exercise.ini: a program cannot be given %s", param->type);
        if (array && array->array.desc.role != SPEC_OUTPUT && !write_input(folder, array, d))
            return false;
        if (!array)
            command_addf(line, "%.17g", bound->call.arguments[i].number);
        else if (strcmp(param->name, PROGRAM_INPUT) != 0)
            command_add(line, param->name);
    }
    return true;
}

/* The program chose what lies there, so no link is followed. What it left out stays as poison. */
static void read_back(const char *folder, case_array *array)
{
    char *path = kb_format("%s/%s", folder, array->array.desc.name);
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat about;
    free(array->got);
    array->got = case_array_initial(array);
    if (file < 0 || fstat(file, &about) != 0 ||
        (S_ISREG(about.st_mode) && read(file, array->got, array->size) < 0))
        kb_note_errno(path);
    if (file >= 0)
        close(file);
    free(path);
}

/* The first that stops the program from passing, or else the first refused call. */
static const kb_finding *first_finding(const kb_record *record, bool is_refusal)
{
    for (size_t i = 0; i < record->finding_count; i++) {
        const kb_finding *found = &record->findings[i];
        if (is_refusal ? found->kind == KB_FINDING_FAILED_CALL : !found->is_warning)
            return found;
    }
    return NULL;
}

/* The program's own record can only count against it, so it needs no proof. */
static void decide_recorded(const submission *s, const kb_finding *found, decision *d)
{
    unsigned crash_line = d->count > 0 ? d->findings[0].places[0].line : 0;
    decision_free(d);
    decide_from_facts(d,
                      found->kind == KB_FINDING_NOT_CHECKED ? VERDICT_NOT_CHECKED
                      : found->kind == KB_FINDING_COMPILE   ? VERDICT_COMPILE_ERROR
                                                            : VERDICT_UNSAFE,
                      found, s);
    if (decision_latest(d)->place_count == 0)
        point_at(d, &s->host, crash_line);
}

static void decide_status(const submission *s, const confine_result *end, const kb_finding *failed,
                          decision *d)
{
    const kb_text *said = end->errors.length ? &end->errors : &end->output;
    const char *tail = kb_text_string(said) + said->length - KB_MIN(said->length, SHOWN_OUTPUT);
    int length = (int)strlen(tail);
    while (length > 0 && tail[length - 1] == '\n')
        length--;
    if (failed) {
        kb_finding fatal = *failed;
        fatal.kind = KB_FINDING_RUNTIME_ERROR;
        fatal.is_warning = false;
        decide_from_facts(d, VERDICT_WRONG, &fatal, s);
    } else {
        decide(d, VERDICT_WRONG, KB_FINDING_RUNTIME_ERROR, "the program exits with status %d%s%.*s",
               end->exit_code, length ? ", after printing: " : "", length, tail);
    }
    if (decision_latest(d)->place_count == 0)
        point_at(d, &s->host, 0);
}

static void judge_ending(const session *s, const spec_case *c, const char *folder,
                         const confine_result *end, run_record *out)
{
    char *path = kb_format("%s/" RECORD, folder);
    kb_record record = kb_record_read(path);
    const kb_finding *fault = first_finding(&record, false);
    if (end->end != CONFINE_EXITED || strstr(kb_text_string(&end->errors), "AddressSanitizer: "))
        decide_host_fault(s->submission, end, &out->host_fault);
    else if (end->exit_code != 0 && !c->expects_return)
        decide_status(s->submission, end, first_finding(&record, true), &out->host_fault);
    if (fault)
        decide_recorded(s->submission, fault, &out->host_fault);
    out->compat_found_fault = fault != NULL;
    out->reply = (wire_return){.was_called = true, .number = end->exit_code};
    kb_text_append(&out->output, kb_text_string(&end->output), end->output.length);
    kb_record_free(&record);
    free(path);
}

bool program_run(session *s, const spec_case *c, const binding *bound, run_record *record,
                 decision *d)
{
    const submission *files = s->submission;
    command_line line = {0};
    kb_phrase socket = kb_say(KB_COMPAT_SOCKET "=%d", WIRE_PEER_FD);
    const char *env[] = {socket.text, KB_COMPAT_RECORD "=" RECORD, "KB_GPU_MODEL", NULL};
    char *folder =
        build_dir_folder(s->build, files->language == KB_OPENCL ? &files->kernel : NULL, d);
    bool started = folder && copy_host_source(files, folder, d) &&
                   lay_out(s, bound, folder, &line, d) &&
                   start_host_as(s, &(host_start){command_argv(&line), env, folder, MAX_FILE}, d);
    if (started) {
        confine_result end = {0};
        await_host_end(s, &end);
        /* Asked now, since the space comes back with the folder. */
        if (end.end != CONFINE_FLOOD)
            confine_has_disk(folder, SPARE_DISK);
        judge_ending(s, c, folder, &end, record);
        confine_result_free(&end);
        for (size_t i = 0; i < bound->call.count; i++)
            if (bound->arrays[i])
                read_back(folder, bound->arrays[i]);
    }
    if (folder)
        kb_remove_tree(folder);
    free(folder);
    command_free(&line);
    return started;
}

void program_interpret(const session *s, run_record *record)
{
    kb_server_log *log = &record->served.log;
    kb_sim_report *report = &record->served.report;
    log->alive.devices = 0; /* the vendors' APIs never close theirs */
    bool is_cuda = s->submission->language == KB_CUDA;
    for (size_t i = 0; i < report->finding_count; i++)
        report->findings[i].api = is_cuda ? KB_API_CUDA : KB_API_OPENCL;
    if (!is_cuda)
        return;
    log->alive.programs = 0;
    log->alive.buffers -= KB_MIN(kb_server_count(log, KB_CALL_BIND), log->alive.buffers);
}
