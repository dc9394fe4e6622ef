/* Handouts, platforms' packages and new exercises. */
#ifndef GRADER_PUBLISH_PUBLISH_H
#define GRADER_PUBLISH_PUBLISH_H

#include "publish/copies.h"
#include "publish/export.h"
#include "publish/handout.h"
#include "publish/issue.h"
#include "publish/scaffold.h"
#include "publish/stage.h"

#endif
