/* Without Landlock, a child can write outside its scratch folder wherever anyone can. It has a user
 * id of its own, which tells its files there from all others. */
#ifndef KB_CONFINE_STRAYS_H
#define KB_CONFINE_STRAYS_H

#include "confine/identity.h"

/* Whether they take more than so many bytes, or are too many. False if the child has Landlock, or
 * no id of its own. */
bool strays_exceed(const identity *who, const char *scratch, size_t bytes);

/* Once the child has gone, so that it cannot hand a hidden case to a later one. */
void strays_remove(const identity *who, const char *scratch);

#endif
