#include "class/grade/fingerprint.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"

enum { LARGEST_PROGRAM = 1 << 28 };

static uint64_t with_text(uint64_t hash, const char *text)
{
    return kb_mix(hash, text ? kb_hash(text, strlen(text)) : 0);
}

/* Anything that cannot be read counts as empty. */
static uint64_t with_file(uint64_t hash, const char *path, size_t most)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        kb_note_errno(path);
        return hash;
    }
    char chunk[1 << 16];
    ssize_t size;
    for (size_t total = 0; total <= most && (size = read(fd, chunk, sizeof chunk)) > 0;
         total += (size_t)size)
        hash = kb_mix(hash, kb_hash(chunk, (size_t)size));
    close(fd);
    return hash;
}

/* The task's wording, editors' leavings and the folders of test_answers change no result. */
static int affects_results(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return *name != '.' && !kb_ends_with(name, "~") && strcmp(name, "README.md") != 0 &&
           strcmp(name, "mistakes") != 0 && strcmp(name, "others") != 0;
}

static uint64_t with_folder(uint64_t hash, const char *folder)
{
    struct dirent **entries = NULL;
    int count = folder ? scandir(folder, &entries, affects_results, alphasort) : 0;
    if (count < 0)
        kb_note_errno(folder);
    for (int i = 0; i < count; i++) {
        char *path = kb_format("%s/%s", folder, entries[i]->d_name);
        hash = with_file(with_text(hash, entries[i]->d_name), path, KB_MAX_SOURCE_SIZE);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return hash;
}

uint64_t fingerprint_of_grader(uint64_t seed, const char *device)
{
    static const char *const programs[] = {"kernelbook", "kb-device", "kb-lower", "kb-host.lib"};
    uint64_t hash = with_text(kb_mix(seed, 0), device ? device : "sim");
    char *folder = kb_program_dir();
    for (size_t i = 0; i < KB_COUNT(programs); i++) {
        char *path = kb_format("%s/%s", folder, programs[i]);
        hash = with_file(hash, path, LARGEST_PROGRAM);
        free(path);
    }
    free(folder);
    return hash;
}

uint64_t fingerprint_of_exercise(uint64_t grader, const assigned_exercise *assigned)
{
    uint64_t hash = with_text(
        grader,
        kb_say("%a %a %u", assigned->points, assigned->speed_points, assigned->languages).text);
    if (assigned->credits_cases)
        hash = with_text(hash, kb_say("per case %a", assigned->unsafe_share).text);
    for (size_t i = 0; i < assigned->credit_count; i++)
        hash = with_text(
            hash, kb_say("%s %a", assigned->credits[i].group, assigned->credits[i].share).text);
    return with_folder(with_folder(hash, assigned->exercise->dir),
                       assigned->exercise->solution_dir);
}

uint64_t fingerprint_of_answer(uint64_t exercise_fingerprint, const answer *found)
{
    uint64_t hash = with_text(kb_mix(exercise_fingerprint, found->languages), found->problem);
    const tree_file *files[] = {found->host, found->kernels[KB_OPENCL], found->kernels[KB_CUDA]};
    for (size_t i = 0; i < KB_COUNT(files); i++) {
        hash = with_text(hash, files[i] ? files[i]->name : NULL);
        if (files[i])
            hash = with_file(hash, files[i]->path, (size_t)4 * KB_MAX_SOURCE_SIZE);
    }
    for (size_t i = 0; i < found->guesses.count; i++)
        hash = with_text(hash, found->guesses.items[i]);
    return hash | 1;
}
