/* Prints the table, and writes the same rows as JSON. */
#include <string.h>

#include "base/base.h"
#include "bench/patterns/contest.h"

void report_device(const kb_device_info *info)
{
    printf("\n== %s, through %s\n%-22s %-18s %9s %6s %9s %6s %14s %6s\n", info->name, info->id,
           "work", "peer", "ours, us", "spread", "peer, us", "spread", "our rate", "ratio");
}

static kb_phrase name_of(const problem *p)
{
    if (p->is_headline)
        return kb_say("%s", p->work);
    if (!is_work(p, "matmul"))
        return kb_say("%s@%zu", p->work, p->n);
    if (p->m == p->n && p->n == p->k)
        return kb_say("%s@%zu", p->work, p->n);
    return kb_say("%s@%zux%zux%zu", p->work, p->m, p->n, p->k);
}

/* By the least that the work must move or compute. */
static kb_phrase rate_of(const problem *p, double seconds)
{
    double elements = (double)p->m * (double)p->n;
    if (is_work(p, "launch"))
        return kb_say("-");
    if (is_work(p, "matmul"))
        return kb_say("%.0f GFLOP/s", 2 * elements * (double)p->k / seconds / 1e9);
    int arrays = is_work(p, "add") || is_work(p, "elementwise") ? 3
                 : is_work(p, "sum") || is_work(p, "upload")    ? 1
                                                                : 2;
    return kb_say("%.1f GB/s", arrays * elements * sizeof(float) / seconds / 1e9);
}

void report_outcome(report *to, const kb_device_info *info, const outcome *row)
{
    kb_phrase name = name_of(&row->problem);
    double ratio = row->theirs.median / row->ours.median;
    printf("%-22s %-18s %9.1f %5.1f%% %9.1f %5.1f%% %14s %6.3f\n", name.text, row->peer,
           row->ours.median * 1e6, row->ours.spread * 100, row->theirs.median * 1e6,
           row->theirs.spread * 100, rate_of(&row->problem, row->ours.median).text, ratio);
    fflush(stdout);
    fprintf(to->json,
            "%s\n  {\"name\": \"%s\", \"device\": \"%.*s\", \"peer\": \"%s\", \"ratio\": %.4g, "
            "\"seconds\": %.4g, \"peer_seconds\": %.4g, \"spread\": %.3g, \"peer_spread\": %.3g, "
            "\"device_name\": \"%.*s\"}",
            to->rows++ ? "," : "", name.text, (int)strcspn(info->id, ":"), info->id, row->peer,
            ratio, row->ours.median, row->theirs.median, row->ours.spread, row->theirs.spread,
            (int)strcspn(info->name, "\"\\\n\t"), info->name);
}
