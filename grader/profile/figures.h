/* The page's drawings, as inline SVG that takes its colours from the page's style. */
#ifndef GRADER_PROFILE_FIGURES_H
#define GRADER_PROFILE_FIGURES_H

#include "sim/sim.h"

/* Draws nothing if the launch moves no bytes. */
void figure_roofline(kb_text *out, const kb_launch_cost *cost);

/* The lines and sectors, or else the banks, that one request touched. */
void figure_access(kb_text *out, const kb_access_picture *picture);

#endif
