/* Packages with which a course platform grades an assignment. */
#ifndef GRADER_PUBLISH_EXPORT_H
#define GRADER_PUBLISH_EXPORT_H

#include "course/course.h"
#include "publish/stage.h"

typedef struct {
    const course *course;
    kb_phrase seed;  /* the text of its file */
    bool unconfined; /* it grades even where a protection is missing */
} package;

typedef struct {
    const char *name;
    bool is_secret;   /* it holds solutions, hidden cases and the seed */
    const char *next; /* what the teacher does with it */
    void (*fill)(stage *s, const package *pack);
} platform;

/* NULL, with the reason, if there is none of that name. */
const platform *platform_named(const char *name);

/* An earlier package in `destination` keeps its seed, so that a regrade gives the same scores. */
void stage_package(stage *s, const platform *p, const course *c, const char *destination,
                   bool unconfined);

/* What the platforms share. The first is the checker, with a setup.sh that builds it; the second is
 * what only staff may see, with a grade.sh that uses it. */
void stage_checker(stage *s, const char *folder, const assignment *a);
void stage_secrets(stage *s, const char *folder, const package *pack, bool with_deadline);

void fill_prairielearn(stage *s, const package *pack);

#endif
