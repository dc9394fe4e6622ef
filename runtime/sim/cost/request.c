#include "sim/cost/request.h"

#include <string.h>

#include "base/base.h"

static unsigned find_line(const cost_lines *lines, uint64_t number)
{
    unsigned i = 0;
    while (i < lines->count && lines->lines[i].number != number)
        i++;
    return i;
}

/* `highest` spares the search in the usual case, where addresses rise with the lanes. */
static void add_line(cost_lines *lines, cost_line line, uint64_t *highest)
{
    unsigned i = line.number > *highest ? lines->count : find_line(lines, line.number);
    *highest = KB_MAX(*highest, line.number);
    if (i < lines->count)
        lines->lines[i].words |= line.words;
    else
        lines->lines[lines->count++] = line;
}

static void lines_of_lanes(const sim_access *access, uint32_t mask, cost_lines *out)
{
    unsigned span = (KB_MIN(access->size, KB_COST_LINE) + KB_COST_WORD - 1) / KB_COST_WORD;
    uint64_t run = ((uint64_t)1 << span) - 1, highest = 0;
    cost_line open = {0};
    out->count = 0;
    for (; mask; mask &= mask - 1) {
        uint64_t address = access->base + (uint64_t)access->offsets[__builtin_ctz(mask)];
        uint64_t number = address / KB_COST_LINE,
                 words = run << (address % KB_COST_LINE / KB_COST_WORD);
        if (number != open.number) {
            if (open.words)
                add_line(out, open, &highest);
            open = (cost_line){.number = number};
        }
        open.words |= (uint32_t)words;
        if (words >> 32)
            add_line(out, (cost_line){number + 1, (uint32_t)(words >> 32)}, &highest);
    }
    if (open.words)
        add_line(out, open, &highest);
}

void cost_request_lines(const sim_access *access, cost_lines *out)
{
    lines_of_lanes(access, access->mask, out);
}

unsigned cost_bank_depth(const cost_lines *lines)
{
    /* deeper[d] has a bit for each bank that holds more than d of the words. */
    uint32_t deeper[2 * SIM_LANES];
    unsigned depth = 0;
    for (unsigned i = 0; i < lines->count; i++) {
        uint32_t carry = lines->lines[i].words;
        for (unsigned d = 0; d < depth && carry; d++) {
            uint32_t taken = deeper[d] & carry;
            deeper[d] |= carry;
            carry = taken;
        }
        if (carry)
            deeper[depth++] = carry;
    }
    return depth;
}

/* Whether each lane asks for the same address as the lane at this distance. */
static bool lanes_pair_up(const sim_access *access, unsigned distance)
{
    for (unsigned lane = 0; lane < SIM_LANES; lane++) {
        unsigned other = lane ^ distance;
        if ((access->mask >> lane & access->mask >> other & 1) &&
            access->offsets[lane] != access->offsets[other])
            return false;
    }
    return true;
}

/* A pass serves a whole warp's words, half a warp's 8-byte accesses or a quarter's 16-byte ones;
 * twice as many lanes where neighbours ask for the same address. */
cost_bank_use cost_request_banks(const sim_access *access)
{
    unsigned lanes = access->size <= 4 ? 32 : access->size <= 8 ? 16 : 8;
    if (lanes < SIM_LANES && (lanes_pair_up(access, 1) || lanes_pair_up(access, 2)))
        lanes *= 2;
    cost_bank_use use = {.fewest = SIM_LANES / lanes};
    for (unsigned first = 0; first < SIM_LANES; first += lanes) {
        uint32_t mask = access->mask & (uint32_t)(((uint64_t)1 << lanes) - 1) << first;
        if (!mask)
            continue;
        cost_lines lines;
        lines_of_lanes(access, mask, &lines);
        use.passes += cost_bank_depth(&lines);
    }
    use.passes = KB_MAX(use.passes, use.fewest);
    return use;
}

void cost_request_collisions(const sim_access *access, const cost_lines *lines,
                             cost_collisions *out)
{
    enum { WORDS = KB_COST_LINE / KB_COST_WORD, SECTORS = KB_COST_LINE / KB_COST_SECTOR };
    uint8_t on_word[2 * SIM_LANES][WORDS], in_sector[2 * SIM_LANES][SECTORS] = {0};
    uint8_t in_bank[COST_BANKS] = {0};
    memset(on_word, 0, lines->count * sizeof on_word[0]);
    *out = (cost_collisions){0};
    for (uint32_t mask = access->mask; mask; mask &= mask - 1) {
        uint64_t address = access->base + (uint64_t)access->offsets[__builtin_ctz(mask)];
        unsigned line = find_line(lines, address / KB_COST_LINE);
        unsigned word = address % KB_COST_LINE / KB_COST_WORD,
                 sector = address % KB_COST_LINE / KB_COST_SECTOR;
        unsigned depth = ++on_word[line][word], bank_depth = ++in_bank[word];
        out->addresses += depth == 1;
        out->deepest = KB_MAX(out->deepest, depth);
        out->bank_depth = KB_MAX(out->bank_depth, bank_depth);
        if (depth > in_sector[line][sector]) {
            in_sector[line][sector]++;
            out->line_passes[line]++;
        }
    }
}
