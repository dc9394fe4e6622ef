/* Progress in figures and pictures. */
#ifndef GRADER_STUDY_TALLY_H
#define GRADER_STUDY_TALLY_H

#include "base/base.h"
#include "study/progress.h"
#include "term/term.h"

typedef struct {
    size_t solved, count;
    double score, max_score;
} tally;

/* Whether the exercise is part of the learner's book: it is on their track, or they solved it. */
bool tally_includes(const exercise *ex, progress state, unsigned track);

/* Of one chapter, or of all for NULL. `states` is from progress_read_all(). */
tally tally_up(const catalogue *all, const progress *states, unsigned track, const char *chapter);

void tally_write_bar(printer *out, tally sum, size_t width);

/* "251 us modelled, 1.02x the reference's"; empty if there is none. */
kb_phrase tally_speed(progress_speed speed);

#endif
