/* Writes and reads the record: entries of a header and its contents. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "compat/common/common.h"

enum { FORMAT = 0x6B640002, MAX_ENTRY = 4 * KB_MAX_SOURCE_SIZE, MAX_ITEMS = 4096 };

typedef struct {
    uint32_t format, kind, size;
} header;

#define TERMINATE(text) ((text)[sizeof(text) - 1] = '\0')

/* Opened each time, since the program may close any descriptor. One write keeps an entry whole. */
void kb_record_append(kb_entry_kind kind, const void *contents, size_t size)
{
    const char *path = getenv(KB_COMPAT_RECORD);
    if (!path || size > MAX_ENTRY)
        return;
    header head = {FORMAT, kind, (uint32_t)size};
    struct iovec parts[] = {{&head, sizeof head}, {(void *)contents, size}};
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0 || writev(file, parts, KB_COUNT(parts)) != (ssize_t)(sizeof head + size))
        fprintf(stderr, "kernelbook: cannot write %s, so the exit status may be wrong\n", path);
    if (file >= 0)
        close(file);
}

static void add_finding(kb_record *record, kb_finding *finding)
{
    if (!kb_finding_accept(finding))
        return;
    *KB_PUSH(record->findings, record->finding_count) = *finding;
    if (finding->kind == KB_FINDING_NOT_CHECKED)
        record->not_checked_count++;
    else if (!finding->is_warning)
        record->fault_count++;
}

static kb_record_kernel *kernel_named(kb_record *record, const char *name)
{
    for (size_t i = 0; i < record->kernel_count; i++)
        if (strcmp(record->kernels[i].launches.kernel, name) == 0)
            return &record->kernels[i];
    kb_record_kernel *kernel = KB_PUSH(record->kernels, record->kernel_count);
    snprintf(kernel->launches.kernel, sizeof kernel->launches.kernel, "%s", name);
    return kernel;
}

static void add_cost(kb_record *record, kb_launch_cost *cost)
{
    TERMINATE(cost->kernel);
    kb_record_kernel *kernel = kernel_named(record, cost->kernel);
    if (cost->microseconds > kernel->slowest.microseconds)
        kernel->slowest = *cost;
}

static void add_launches(kb_record *record, kb_compat_launches *launches)
{
    TERMINATE(launches->kernel);
    kb_compat_launches *total = &kernel_named(record, launches->kernel)->launches;
    total->count += launches->count;
    total->microseconds += launches->microseconds;
}

static void add_entry(kb_record *record, header head, void *contents)
{
    const char *name = contents;
    if (head.kind == KB_ENTRY_OPENED)
        record->was_opened = true;
    else if (head.kind == KB_ENTRY_FINDING && head.size == sizeof(kb_finding))
        add_finding(record, contents);
    else if (head.kind == KB_ENTRY_COST && head.size == sizeof(kb_launch_cost))
        add_cost(record, contents);
    else if (head.kind == KB_ENTRY_LAUNCH && head.size == sizeof(kb_compat_launches))
        add_launches(record, contents);
    else if (head.kind == KB_ENTRY_SOURCE && strlen(name) < head.size)
        *KB_PUSH(record->sources, record->source_count) =
            (kb_record_source){kb_strdup(name), kb_strdup(name + strlen(name) + 1)};
}

static FILE *open_regular(const char *path)
{
    struct stat status;
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0 && fstat(file, &status) == 0 && S_ISREG(status.st_mode))
        return fdopen(file, "r");
    if (file >= 0)
        close(file);
    return NULL;
}

kb_record kb_record_read(const char *path)
{
    kb_record record = {0};
    FILE *file = open_regular(path);
    if (!file)
        return record;
    header head;
    for (bool is_whole = true;
         is_whole && record.finding_count + record.kernel_count + record.source_count < MAX_ITEMS &&
         fread(&head, sizeof head, 1, file) == 1 && head.format == FORMAT &&
         head.size <= MAX_ENTRY;) {
        void *contents = kb_alloc(head.size + 1, 1);
        is_whole = fread(contents, 1, head.size, file) == head.size;
        if (is_whole)
            add_entry(&record, head, contents);
        free(contents);
    }
    fclose(file);
    return record;
}

void kb_record_free(kb_record *record)
{
    for (size_t i = 0; i < record->source_count; i++) {
        free(record->sources[i].name);
        free(record->sources[i].text);
    }
    free(record->sources);
    free(record->kernels);
    free(record->findings);
    *record = (kb_record){0};
}

char *kb_record_text(const kb_record *record, const char *file)
{
    for (size_t i = record->source_count; i-- > 0;)
        if (strcmp(record->sources[i].name, file) == 0)
            return kb_strdup(record->sources[i].text);
    kb_text text = {0};
    kb_read_file(file, KB_MAX_SOURCE_SIZE, &text);
    return kb_text_take(&text);
}
