/* Submitted files and archives. */
#ifndef GRADER_INTAKE_INTAKE_H
#define GRADER_INTAKE_INTAKE_H

#include "intake/encoding.h"
#include "intake/find.h"
#include "intake/lookalikes.h"
#include "intake/names.h"
#include "intake/pack.h"
#include "intake/paths.h"
#include "intake/source.h"
#include "intake/tree.h"

#endif
