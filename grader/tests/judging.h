/* Submits text to the judge. */
#ifndef GRADER_TESTS_JUDGING_H
#define GRADER_TESTS_JUDGING_H

#include "exercise/exercise.h"
#include "judge/judge.h"
#include "tests/harness.h"

/* Small exercises of the kinds that the core ones are not. */
#define TEST_COURSE "grader/tests/course"

#define NEEDS_SIMULATOR() SKIP_UNLESS(*KB_CLANG, "clang and LLVM are not installed")

/* May be called outside a test. */
const catalogue *whole_book(void);

/* From the test course or the book. It lives as long as the test. */
const exercise *exercise_named(const char *name);

/* Writes a file into a new temporary folder. The path lives as long as the test. */
const char *file_holding(const char *name, const char *text);

/* A copy of a file, named `name`, with the first `old` in it replaced. */
const char *file_edited(const char *path, const char *name, const char *old, const char *new);

/* The language defaults to the kernel file's. The result lives until the next call. */
const judge_result *judged(judge_request request);

/* The verdict, and the first finding's kind (NULL for none) and line (0 for any). */
void assert_ruled(const judge_result *result, verdict expected, const char *kind, unsigned line);

#define assert_contains(text, part)                                                                \
    ck_assert_msg((text) && strstr(text, part), "\"%s\" lacks \"%s\"", (text) ? (text) : "", part)

#endif
