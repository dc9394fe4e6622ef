/* Proves that a loop never ends, so that nobody waits for a large case's limit. The interpreter is
 * deterministic: a group that is ever in the same state twice will be so for ever. A snapshot is
 * taken at doubling intervals (Brent's method), and compared whenever a warp jumps back there. */
#include <stdlib.h>
#include <string.h>

#include "sim/exec/machine.h"

enum { FIRST_SNAPSHOT = 1 << 20 };

static size_t word_count(const sim_launch *launch)
{
    return (size_t)launch->code->register_count * SIM_LANES;
}

void sim_watch_start(sim_launch *launch)
{
    launch->watch.warp = NULL;
    launch->watch.interval = FIRST_SNAPSHOT;
    launch->watch.next_snapshot = launch->instructions + FIRST_SNAPSHOT;
}

static void take_snapshot(sim_warp *warp, sim_path path)
{
    sim_launch *launch = warp->launch;
    sim_watch *watch = &launch->watch;
    size_t words = word_count(launch);
    if (!watch->words) {
        watch->words = kb_alloc(launch->warp_count * words, sizeof *watch->words);
        watch->warps = kb_alloc(launch->warp_count, sizeof *watch->warps);
    }
    for (unsigned w = 0; w < launch->warp_count; w++) {
        watch->warps[w] = warp->group->warps[w];
        memcpy(watch->words + w * words, warp->group->warps[w].rows, words * sizeof *watch->words);
    }
    watch->warp = warp;
    watch->path = path;
    watch->changes = launch->changes + launch->private_changes;
    watch->interval *= 2;
    watch->next_snapshot = launch->instructions + watch->interval;
}

static bool is_as_it_was(sim_watch *watch, const sim_warp *now)
{
    const sim_warp *then = &watch->warps[now->index];
    size_t words = word_count(now->launch);
    const uint32_t *saved = watch->words + now->index * words;
    if (now->path_count != then->path_count || now->live != then->live ||
        memcmp(now->paths, then->paths, now->path_count * sizeof *now->paths) != 0)
        return false;

    /* The word that differed last time, a loop counter as a rule, usually differs again. */
    if (now->rows[watch->differing_word] != saved[watch->differing_word])
        return false;
    for (size_t i = 0; i < words; i++)
        if (now->rows[i] != saved[i]) {
            watch->differing_word = i;
            return false;
        }
    return true;
}

bool sim_watch_repeats(sim_warp *warp, sim_path path)
{
    sim_launch *launch = warp->launch;
    sim_watch *watch = &launch->watch;
    if (launch->instructions >= watch->next_snapshot) {
        take_snapshot(warp, path);
        return false;
    }
    if (warp != watch->warp || path.pc != watch->path.pc || path.mask != watch->path.mask ||
        watch->changes != launch->changes + launch->private_changes || !is_as_it_was(watch, warp))
        return false;
    for (unsigned w = 0; w < launch->warp_count; w++)
        if (!is_as_it_was(watch, &warp->group->warps[w]))
            return false;
    return true;
}

static uint64_t hash_words(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + done, KB_MIN(sizeof word, size - done));
        hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
        hash ^= hash >> 32;
    }
    return hash;
}

uint64_t sim_hash_group(const sim_launch *launch, const sim_group *group)
{
    uint64_t hash = group->index;
    for (const sim_warp *warp = group->warps; warp < group->warps + launch->warp_count; warp++) {
        hash = hash_words(hash, warp->paths, warp->path_count * sizeof *warp->paths);
        hash = hash_words(hash, warp->rows, word_count(launch) * sizeof *warp->rows);
        hash = hash_words(hash, warp->private_bytes, launch->private_size);
    }
    return hash;
}
