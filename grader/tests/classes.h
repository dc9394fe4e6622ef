/* Sets up downloads in a private folder, and runs `kernelbook class` on them. */
#ifndef GRADER_TESTS_CLASSES_H
#define GRADER_TESTS_CLASSES_H

#include <string.h>

#include "base/base.h"
#include "tests/judging.h"

#define CLASS_PROGRAM KB_BUILD_DIR "/kernelbook-sanitized"

#define ADD_WITH(body)                                                                             \
    "__global__ void add(const float *a, const float *b, float *c, int n) {\n"                     \
    "int i = blockIdx.x * blockDim.x + threadIdx.x;\n" body "\n}\n"
#define RIGHT_ADD ADD_WITH("if (i < n) c[i] = a[i] + b[i];")
#define UNGUARDED_ADD ADD_WITH("c[i] = a[i] + b[i];")

/* A fixture: the test goes on in an empty folder. */
void enter_empty_folder(void);

/* Makes the folders above it too. */
void lay_bytes(const char *path, const void *bytes, size_t size);
void lay(const char *path, const char *text);

/* What is returned lives as long as the test. */
const kb_text *bytes_in(const char *path);
const char *text_in(const char *path);

/* Runs `class --out out` with these arguments too, asserts the exit status, and gives all that it
 * printed. It is unconfined, so that any machine can run the test. */
const char *run_class(int expected_status, const char *const *arguments);
#define CLASS(...) run_class(0, (const char *[]){__VA_ARGS__, NULL})

#define assert_file(path, expected) ck_assert_str_eq(text_in(path), expected)
#define assert_holds(text, part) check_holds(text, part, true, __LINE__)
#define assert_lacks(text, part) check_holds(text, part, false, __LINE__)
void check_holds(const char *text, const char *part, bool expected, int line);

#endif
