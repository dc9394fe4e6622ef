/* Stands in for a clang outside the system's folders: it needs a library and a file of its own,
 * and then runs the REAL one with one more FLAG. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern int needed;

int main(int argc, char **argv)
{
    if (open(RESOURCE, O_RDONLY | O_CLOEXEC) < 0)
        return 1;
    char **words = calloc((size_t)argc + 2, sizeof *words);
    memcpy(words + 1, argv, (size_t)argc * sizeof *words);
    words[0] = REAL;
    words[1] = FLAG;
    execv(REAL, words);
    return 1 + needed;
}
