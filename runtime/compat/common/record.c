#include "compat/common/record.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/base.h"

enum { FORMAT = 0x6B640001, MAX_ENTRY = 4 * KB_MAX_SOURCE_SIZE, MAX_ITEMS = 4096 };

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

static void add_note(kb_record *record, kb_compat_note *note)
{
    TERMINATE(note->kind);
    TERMINATE(note->message);
    TERMINATE(note->advice);
    note->place_count = KB_MIN(note->place_count, KB_COUNT(note->places));
    for (size_t i = 0; i < KB_COUNT(note->places); i++) {
        TERMINATE(note->places[i].file);
        TERMINATE(note->places[i].label);
    }
    *KB_PUSH(record->notes, record->note_count) = *note;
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
    else if (head.kind == KB_ENTRY_NOTE && head.size == sizeof(kb_compat_note))
        add_note(record, contents);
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
         is_whole && record.note_count + record.kernel_count + record.source_count < MAX_ITEMS &&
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

size_t kb_record_count(const kb_record *record, kb_compat_level level)
{
    size_t count = 0;
    for (size_t i = 0; i < record->note_count; i++)
        count += record->notes[i].level == level;
    return count;
}

void kb_record_free(kb_record *record)
{
    for (size_t i = 0; i < record->source_count; i++) {
        free(record->sources[i].name);
        free(record->sources[i].text);
    }
    free(record->sources);
    free(record->kernels);
    free(record->notes);
    *record = (kb_record){0};
}
