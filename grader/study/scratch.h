/* Keeps a process's temporary files together, so that even Ctrl-C leaves none behind. */
#ifndef GRADER_STUDY_SCRATCH_H
#define GRADER_STUDY_SCRATCH_H

/* Points TMPDIR at a new folder. Call it before any thread is started. If it fails, whatever
 * needs a temporary file will say so. */
void scratch_begin(void);
void scratch_end(void);

#endif
