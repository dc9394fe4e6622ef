#include "steppers.h"

#include <string.h>

#include "base/base.h"
#include "trace.h"

enum { MAX_SOURCE = 1 << 16 };

kb_text stepper_source(const char *path)
{
    kb_text source = {0};
    trace_require(kb_read_file(path, MAX_SOURCE, &source));
    return source;
}

static unsigned count_lines(const char *text)
{
    unsigned count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

unsigned line_from_end(const kb_text *source, unsigned line)
{
    return count_lines(source->data) + 1 - line;
}

unsigned words_from_end(const kb_text *source, const char *words)
{
    const char *found = strstr(source->data, words);
    if (!found)
        figure_fail("the kernel no longer has a line that its stepper marks");
    return count_lines(found);
}
