#include "tests/learning.h"

#include <stdlib.h>
#include <unistd.h>

void enter_workspace(void)
{
    enter_teacher_folder(KB_BUILD_DIR "/kernelbook-sanitized");
    unsetenv("KB_FROM_MAKE");
    unsetenv("NO_COLOR");
    unsetenv("VISUAL");
    typed("for part in exercises solutions; do"
          "  for ex in 01-hello-kernel/hello 01-hello-kernel/who-am-i 01-hello-kernel/grid-2d"
          "      03-add/add; do"
          "    mkdir -p book/$part/${ex%/*}; ln -s \"$BOOK/$part/$ex\" book/$part/$ex;"
          "  done;"
          "done; ln -s \"$BOOK/chapters\" book");
    char *tree = realpath("book", NULL);
    setenv("KB_TREE", tree, 1);
    free(tree);
    setenv("LC_ALL", "C", 1);
    typed("kernelbook init \"my #1 \\$ 'work'\"");
    ck_assert_int_eq(chdir("my #1 $ 'work'"), 0);
}
