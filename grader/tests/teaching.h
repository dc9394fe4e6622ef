/* Shell commands as a teacher types them, in a private folder whose name holds a space. */
#ifndef GRADER_TESTS_TEACHING_H
#define GRADER_TESTS_TEACHING_H

#include "tests/judging.h"

/* Moves there. Commands then find `program` as kernelbook, and the checkout as $BOOK. */
void enter_teacher_folder(const char *program);

/* Runs a script under sh -e, which must exit with `status`. Gives both of its streams, which live
 * until the next call. */
const char *typed_with_status(int status, const char *script);

#define typed(script) typed_with_status(0, script)

#define assert_says(status, script, part)                                                          \
    do {                                                                                           \
        const char *said = typed_with_status(status, script);                                      \
        ck_assert_msg(strstr(said, part), "no \"%s\" in:\n%.3000s", part, said);                   \
    } while (0)

#endif
