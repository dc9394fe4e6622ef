/* A learner's workspace and progress. */
#ifndef GRADER_STUDY_STUDY_H
#define GRADER_STUDY_STUDY_H

#include "study/furnish.h"
#include "study/hints.h"
#include "study/progress.h"
#include "study/reading.h"
#include "study/solution.h"
#include "study/tally.h"
#include "study/track.h"
#include "study/workspace.h"

#endif
