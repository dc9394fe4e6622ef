/* Reads the log of a whole program's failed build: whose fault is it, and where? */
#ifndef GRADER_TOOLCHAIN_FIRST_ERROR_H
#define GRADER_TOOLCHAIN_FIRST_ERROR_H

#include "diagnostic/diagnostic.h"

/* A finding of kind "compile", or "not-checked" if a valid program needs what the simulator lacks.
 * It is not yet worded, and has a place if the log names one. False if the log holds no error: the
 * tool itself failed. */
bool first_error_in(const char *text, kb_finding *out);

#endif
