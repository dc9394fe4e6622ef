/* Checks the parts of an output that a sample wrote, or spots of one that was only timed. */
#include "base/base.h"
#include "judge/diagnose/checks.h"

/* Each term of a reference costs the making of an input or two, so only so many are spent. */
enum { SAMPLE_TERMS = 1 << 19, SPOT_TERMS = 1 << 22 };
enum { SPOTS = 256, SPOT_ELEMENTS = 64, SECTOR_BYTES = 32 };

/* The work may lie unevenly among the groups, so a sample may fall this far short. */
#define PLAUSIBLE_SHARE 0.75

static size_t bytes_in(const buffer_pieces *pieces)
{
    size_t bytes = 0;
    for (size_t i = 0; i < pieces->count; i++)
        bytes += pieces->items[i].size;
    return bytes;
}

static bool compare_pieces(case_array *array, const buffer_pieces *pieces, size_t terms,
                           decision *d)
{
    const spec_array_desc *desc = &array->array.desc;
    size_t size = kb_element_size(desc->type);
    if (pieces->count == 0)
        return true;
    size_t terms_each = case_array_expected(array, desc->count - 1).terms + 1;
    /* An odd stride meets every lane and column in turn. */
    size_t stride = (bytes_in(pieces) / size * terms_each / terms) | 1;
    size_t seen = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        const buffer_piece *piece = &pieces->items[i];
        size_t end = (piece->offset + piece->size) / size;
        for (size_t index = kb_groups_for(piece->offset, size); index < end; index++)
            if (seen++ % stride == 0 &&
                !compare_element(array, index, piece->bytes + (index * size - piece->offset), d))
                return false;
    }
    return true;
}

/* Whether the launches, by their counts, fail to read the inputs or to fill the outputs. */
static bool moves_too_little(const spec_case *c, const wire_served *served)
{
    double to_load = 0, to_store = 0, loaded = 0, stored = 0;
    for (size_t i = 0; i < c->array_count; i++) {
        const case_array *array = &c->arrays[i];
        if (!array->is_lent || served->saw_atomics[array->lent_index])
            continue;
        to_load += array->array.desc.role != SPEC_OUTPUT ? (double)array->size : 0;
        to_store += case_array_is_checked(array) ? (double)array->size : 0;
    }
    for (size_t i = 0; i < served->report.cost_count; i++) {
        loaded += served->report.costs[i].counts.load_sectors * SECTOR_BYTES;
        stored += served->report.costs[i].counts.store_sectors * SECTOR_BYTES;
    }
    return loaded < PLAUSIBLE_SHARE * to_load || stored < PLAUSIBLE_SHARE * to_store;
}

/* Otherwise a value may be one that a skipped group would have replaced. */
static bool has_one_writer(const kb_server_log *log)
{
    return kb_server_count(log, KB_CALL_LAUNCH) + kb_server_count(log, KB_CALL_WRITE) +
               kb_server_count(log, KB_CALL_COPY) + kb_server_count(log, KB_CALL_ZERO) ==
           1;
}

bool check_sample(session *s, spec_case *c, const run_record *run, bool *did_too_little,
                  decision *d)
{
    const wire_served *served = &run->served;
    *did_too_little = moves_too_little(c, served);
    if (!has_one_writer(&served->log))
        return true;
    for (size_t i = 0; i < c->array_count && d->verdict == VERDICT_PASS; i++) {
        case_array *array = &c->arrays[i];
        /* Only in poison can what was written be told from what was there. */
        if (!array->is_lent || !array->array.desc.expect ||
            array->array.fill.kind != KB_FILL_POISON || served->saw_atomics[array->lent_index])
            continue;
        buffer_pieces written = {0};
        if (session_read_written(s, array, &written, d))
            compare_pieces(array, &written, SAMPLE_TERMS, d);
        *did_too_little |= (double)bytes_in(&written) <
                           PLAUSIBLE_SHARE * served->report.sampled_share * (double)array->size;
        buffer_pieces_free(&written);
    }
    return d->verdict == VERDICT_PASS;
}

static bool read_spots(session *s, const case_array *array, uint64_t seed, buffer_pieces *out,
                       decision *d)
{
    size_t count = array->array.desc.count;
    size_t size = kb_element_size(array->array.desc.type);
    if (count <= SPOTS * SPOT_ELEMENTS)
        return session_read(s, array, 0, array->size, out, d);
    size_t last = count - SPOT_ELEMENTS, gap = last / SPOTS;
    for (size_t i = 0; i <= SPOTS; i++) {
        size_t first = i == 0 ? 0 : i == SPOTS ? last : i * gap + kb_mix(seed, i) % gap;
        if (!session_read(s, array, first * size, SPOT_ELEMENTS * size, out, d))
            return false;
    }
    return true;
}

bool check_spots(session *s, spec_case *c, decision *d)
{
    for (size_t i = 0; i < c->array_count && d->verdict == VERDICT_PASS; i++) {
        case_array *array = &c->arrays[i];
        buffer_pieces spots = {0};
        if (array->is_lent && case_array_is_checked(array) &&
            read_spots(s, array, c->seed, &spots, d))
            compare_pieces(array, &spots, SPOT_TERMS, d);
        buffer_pieces_free(&spots);
    }
    return d->verdict == VERDICT_PASS;
}
