/* What the name of a file or folder at the top of a download says about it. */
#ifndef GRADER_CLASS_ENTRY_NAME_H
#define GRADER_CLASS_ENTRY_NAME_H

#include "class/import/identity.h"

#define GRADESCOPE_METADATA "submission_metadata.yml"

typedef enum { PLATFORM_FOLDERS, PLATFORM_CANVAS, PLATFORM_MOODLE, PLATFORM_GRADESCOPE } platform;

/* "Canvas" and so on. */
const char *platform_name(platform value);

typedef struct {
    identity who;
    const char *file; /* the student's own name for it: the end of the entry's; "" for a folder */
    bool is_late;
    bool is_typed;             /* text or a link entered on the platform, and not an upload */
    unsigned long long serial; /* Canvas numbers uploads in order */
} entry_name;

/* Each gives false if the name is not of that platform's form. Else free `out->who`. */
bool entry_name_of_canvas(const char *name, entry_name *out);
bool entry_name_of_moodle(const char *name, entry_name *out);
bool entry_is_of_gradescope(const char *name);

#endif
