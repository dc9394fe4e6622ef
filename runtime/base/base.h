/* Plumbing that knows nothing of kernels: memory, text, files and processes. */
#ifndef KB_BASE_BASE_H
#define KB_BASE_BASE_H

#include "base/alloc.h"
#include "base/cache.h"
#include "base/copiers.h"
#include "base/error.h"
#include "base/files.h"
#include "base/format.h"
#include "base/library.h"
#include "base/meter.h"
#include "base/process.h"
#include "base/safe_text.h"
#include "base/text.h"
#include "base/tools_dir.h"
#include "kb_fill.h"

#endif
