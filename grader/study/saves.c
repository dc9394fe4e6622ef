#include "study/saves.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"

/* A file that has gone is most likely about to be replaced. */
enum { SAVES_FILES = 3, OTHERS_A_TICK = 6, TICKS_FOR_A_MISSING_FILE = 20 };

struct saves {
    const workspace *space;
    const catalogue *all;
    uint64_t (*seen)[SAVES_FILES]; /* a stamp for each file of each exercise */
    size_t current, turn;          /* indexes in the catalogue */

    /* A change is reported once it has stopped changing. */
    size_t changed;
    uint64_t latest[SAVES_FILES];
    unsigned ticks_to_settle; /* 0 while there is none */
};

static const char *const extensions[SAVES_FILES] = {"c", [KB_OPENCL] = "cl", [KB_CUDA] = "cu"};

/* 0 if it is not there. Some file systems keep time too coarsely to tell two saves apart. */
static uint64_t stamp_of(const char *path, bool with_contents)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return 0;
    kb_text text = {0};
    if (with_contents)
        kb_read_file(path, KB_MAX_SOURCE_SIZE, &text);
    uint64_t facts[] = {(uint64_t)info.st_size, (uint64_t)info.st_mtim.tv_sec,
                        (uint64_t)info.st_mtim.tv_nsec,
                        kb_hash(kb_text_string(&text), text.length)};
    kb_text_free(&text);
    return kb_hash(facts, sizeof facts) | 1;
}

static void look(const saves *s, size_t index, uint64_t stamps[SAVES_FILES])
{
    for (size_t i = 0; i < SAVES_FILES; i++) {
        char *path = workspace_file(s->space, &s->all->exercises[index], extensions[i]);
        stamps[i] = stamp_of(path, index == s->current);
        free(path);
    }
}

saves *saves_create(const study_book *book)
{
    saves *s = kb_alloc(1, sizeof *s);
    *s = (saves){&book->space, &book->all, kb_alloc(book->all.count, sizeof *s->seen)};
    for (size_t i = 0; i < book->all.count; i++)
        look(s, i, s->seen[i]);
    return s;
}

void saves_free(saves *s)
{
    if (s)
        free(s->seen);
    free(s);
}

void saves_follow(saves *s, const exercise *ex)
{
    size_t former = s->current;
    s->current = (size_t)(ex - s->all->exercises);
    look(s, former, s->seen[former]);
    look(s, s->current, s->seen[s->current]);
    s->ticks_to_settle = 0;
}

static bool notice_change(saves *s, size_t index)
{
    look(s, index, s->latest);
    s->changed = index;
    s->ticks_to_settle = 0;
    for (size_t i = 0; i < SAVES_FILES; i++)
        if (s->latest[i] != s->seen[index][i])
            s->ticks_to_settle =
                KB_MAX(s->ticks_to_settle, s->latest[i] ? 1U : TICKS_FOR_A_MISSING_FILE);
    return s->ticks_to_settle > 0;
}

static save settle(saves *s)
{
    uint64_t now[SAVES_FILES], *seen = s->seen[s->changed];
    look(s, s->changed, now);
    if (memcmp(now, s->latest, sizeof now) != 0) {
        notice_change(s, s->changed);
        return (save){0};
    }
    if (--s->ticks_to_settle > 0)
        return (save){0};
    bool opencl = now[KB_OPENCL] != seen[KB_OPENCL], cuda = now[KB_CUDA] != seen[KB_CUDA];
    memcpy(seen, now, sizeof now);
    return (save){&s->all->exercises[s->changed], opencl == cuda ? 0 : cuda ? KB_CUDA : KB_OPENCL};
}

save saves_poll(saves *s)
{
    if (s->ticks_to_settle > 0)
        return settle(s);
    bool found = notice_change(s, s->current);
    for (int i = 0; i < OTHERS_A_TICK && !found; i++)
        found = notice_change(s, s->turn = (s->turn + 1) % s->all->count);
    return (save){0};
}
