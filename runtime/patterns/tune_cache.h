/* Keeps a search's points in the on-disk cache. */
#ifndef KB_PATTERNS_TUNE_CACHE_H
#define KB_PATTERNS_TUNE_CACHE_H

#include "base/base.h"
#include "kb.h"

/* Everything that the winner depends on. False if the source cannot be read from here. */
bool kb_tune_key(const kb_device *dev, const kb_tune_desc *desc, kb_text *key);

/* Fills in the outcomes and times of points whose counts and tiles are set. False, with nothing
 * changed, unless the cache holds just these points. */
bool kb_tune_recall(const kb_text *key, kb_tuning *tuning);
void kb_tune_remember(const kb_text *key, const kb_tuning *tuning);

#endif
