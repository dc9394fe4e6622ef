/* Self-study: a learner's workspace, their progress, and the loop that takes them through the book.
 *
 * Nothing here prints or reads keys, so a terminal and a browser can both drive it. Begin with a
 * study_book: the exercises, and the workspace that holds the learner's copy of them. Then either
 *   check once: files_choose(), then files_check() or files_profile(); or
 *   follow the learner: study_open(), then study_update() whenever its descriptor is readable.
 * Nothing here ever loses a file that the learner has changed. */
#ifndef GRADER_STUDY_STUDY_H
#define GRADER_STUDY_STUDY_H

#include "study/chosen_files.h"
#include "study/help.h"
#include "study/progress.h"
#include "study/scratch.h"
#include "study/session.h"
#include "study/workspace.h"

#endif
