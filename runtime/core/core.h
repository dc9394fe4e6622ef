/* The objects of kb.h, for back ends. */
#ifndef KB_CORE_CORE_H
#define KB_CORE_CORE_H

#include "core/backend.h"
#include "core/extras.h"
#include "core/handles.h"
#include "core/internal.h"
#include "core/shapes.h"
#include "core/site.h"

#endif
