/* The core implements kb.h: it allocates each object, validates each call, and only then hands the
 * call to the device's back end. Programs include kb.h. This header is for code that must see
 * inside the objects: the back ends, the vendors' APIs in compat/, and the judge.
 *
 * To add a back end, fill in the table in backend.h and list it in device.c. extras.h has the calls
 * that the vendors' APIs need beyond kb.h, handles.h checks a handle, and site.h names the line of
 * host code that is being served. cuda_text.h edits a source that a compiler has refused. */
#ifndef KB_CORE_CORE_H
#define KB_CORE_CORE_H

#include "core/backend.h"
#include "core/cuda_text.h"
#include "core/extras.h"
#include "core/handles.h"
#include "core/shapes.h"
#include "core/site.h"

#endif
