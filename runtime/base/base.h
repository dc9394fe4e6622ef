/* Plumbing that knows nothing of kernels. Every other folder may use it, through this header.
 *
 *   alloc.h         allocation that cannot fail, growing arrays, and kb_format()
 *   text.h          growing strings, and tests of how a string starts or ends
 *   safe_text.h     makes a user's bytes safe to print
 *   error.h         kb_fail(), which sets kb_last_error()
 *   shortage.h      remembers that disk, memory or processes ran out
 *   map.h           the hash map
 *   handle_table.h  tells live handles from stale and invented ones
 *   files.h         whole files and folders
 *   cache.h         the on-disk cache of builds and tuning
 *   io.h            sends and receives a whole message
 *   process.h       starts, waits for and times processes
 *   meter.h         the progress line on a terminal
 *   library.h       loads a driver's library at run time
 *   tools_dir.h     finds our own helper programs
 *   copiers.h       shares a large memcpy among threads
 *   kb_fill.h       hashes, and seeded buffer contents
 *
 * A function that can fail returns a kb_status, and leaves the reason in kb_last_error(). The
 * caller frees a returned `char *`, and never a `const char *`. */
#ifndef KB_BASE_BASE_H
#define KB_BASE_BASE_H

#include "base/alloc.h"
#include "base/cache.h"
#include "base/copiers.h"
#include "base/error.h"
#include "base/files.h"
#include "base/handle_table.h"
#include "base/io.h"
#include "base/library.h"
#include "base/map.h"
#include "base/meter.h"
#include "base/process.h"
#include "base/safe_text.h"
#include "base/shortage.h"
#include "base/text.h"
#include "base/tools_dir.h"
#include "kb_fill.h"

#endif
