/* Counts which threads do what. No time depends on this: exercises' rules ask for it. */
#include "sim/cost/tally.h"

enum { WATCHED_WORDS = 1 << 16, THREAD_BITS = 10 };

/* How many of these lanes are not yet in `seen`, which gains them. */
static double newcomers(const cost_tally *tally, uint32_t *seen, uint32_t mask)
{
    uint32_t fresh = mask & ~*seen;
    *seen |= mask;
    return tally->weight * cost_count_bits(fresh);
}

void cost_tally_print(cost_tally *tally, unsigned warp, const sim_instruction *in, uint32_t mask)
{
    tally->sites[in->site].printing_threads += newcomers(tally, &tally->printed[warp], mask);
}

/* A group's phases, from one barrier to the next, are numbered on from those of the last group. */
static void watch_word(cost_tally *tally, const sim_access *access, uint64_t word, unsigned thread)
{
    kb_cost_counts *site = cost_tally_site(tally, access);
    uint64_t me = tally->phase << THREAD_BITS | thread;
    uint64_t writer = kb_map_get(&tally->writers, word), its_phase = writer >> THREAD_BITS;
    bool is_other_group = writer && its_phase < tally->first_phase;
    if (!access->is_write || access->instruction->op == SIM_ATOMIC)
        site->reads_across_groups += is_other_group;
    else
        site->repeated_stores += is_other_group || (its_phase == tally->phase && writer != me);
    if (access->is_write)
        kb_map_put(&tally->writers, word, me);
}

void cost_tally_threads(cost_tally *tally, const sim_access *access)
{
    uint64_t object = (uint64_t)1 << access->object % 64;
    if (access->is_write) {
        cost_tally_site(tally, access)->storing_threads +=
            newcomers(tally, &tally->stored[access->warp], access->mask);
        tally->written_objects |= object;
    }
    if (tally->sample || tally->is_probe || !(tally->written_objects & object) ||
        tally->writers.count >= WATCHED_WORDS)
        return;
    for (uint32_t left = access->mask; left; left &= left - 1) {
        unsigned lane = (unsigned)__builtin_ctz(left);
        uint64_t address = access->base + (uint64_t)access->offsets[lane];
        /* Bytes that share a word are told apart by their own addresses. */
        for (unsigned done = 0; done < access->size; done += KB_COST_WORD)
            watch_word(tally, access, address + done, access->warp * SIM_LANES + lane);
    }
}
