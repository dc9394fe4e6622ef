#include "tests/snippets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/harness.h"

enum { MAX_SNIPPETS = 512 };

static void read_heading(snippet *s, const char *heading)
{
    const char *words = strstr(heading, "lacks ");
    s->fate = words ? SNIPPET_LACKS : strstr(heading, "error") ? SNIPPET_ERROR : SNIPPET_RUNS;
    if (words)
        sscanf(words, "lacks %63[^\n]", s->words);
    s->is_slow = strstr(heading, "slow:");
    s->is_kernel_only = strstr(heading, "kernel:");
    s->is_beyond_nvrtc = strstr(heading, "no-nvrtc:");
    s->needs_cxx20 = strstr(heading, "c++20:");
}

static void add_line(snippet *s, const char *line)
{
    const char *rest = kb_after(line, "KERNEL");
    size_t length = strlen(s->source);
    snprintf(s->source + length, sizeof s->source - length, "%s%s",
             rest ? "__global__ void k(float *x, int *n)" : "", rest ? rest : line);
}

const snippet *snippets_all(size_t *count)
{
    static snippet all[MAX_SNIPPETS];
    static size_t total;
    FILE *file = total ? NULL : fopen(SNIPPETS_FILE, "r");
    char line[sizeof all->source];
    for (unsigned number = 1; file && fgets(line, sizeof line, file); number++) {
        if (kb_starts_with(line, "== ")) {
            if (total == MAX_SNIPPETS)
                abort();
            all[total].line = number;
            read_heading(&all[total++], line);
        } else if (total > 0) {
            snippet *s = &all[total - 1];
            add_line(s, line);
            if (kb_ends_with(line, "// here\n"))
                s->error_line = number - s->line;
        }
    }
    if (file)
        fclose(file);
    *count = total;
    return all;
}

static kb_status run_one_thread(kb_device *dev, const snippet *s)
{
    kb_program *program = NULL;
    kb_kernel *kernel = NULL;
    kb_buffer *x = NULL, *n = NULL;
    int zeros[64] = {0};
    kb_buffer_desc zeroed = {.size = sizeof zeros, .flags = KB_COPY_HOST, .host = zeros};
    kb_program_desc desc = {.path = "k.cu", .source = s->source, .language = KB_CUDA};
    KB_TRY(kb_program_build(dev, &desc, &program));
    KB_TRY(kb_program_kernel(program, "k", &kernel));
    KB_TRY(kb_buffer_create(dev, &zeroed, &x));
    KB_TRY(kb_buffer_create(dev, &zeroed, &n));
    KB_TRY(kb_launch(
        kernel, &(kb_launch_desc){.groups = {1}, .threads = {1}, .args = {kb_buf(x), kb_buf(n)}}));
    return kb_device_finish(dev);
}

void snippet_try_on_simulator(const snippet *s)
{
    static const kb_status statuses[] = {[SNIPPET_RUNS] = KB_OK,
                                         [SNIPPET_LACKS] = KB_UNSUPPORTED,
                                         [SNIPPET_ERROR] = KB_BUILD_FAILED};
    kb_device *dev = NULL;
    ck_assert_int_eq(kb_device_open("sim", &dev), KB_OK);
    kb_status status = run_one_thread(dev, s);
    const char *said = status == KB_OK ? "" : kb_last_error();
    kb_phrase place = kb_say("k.cu:%u:", s->error_line);
    ck_assert_msg(status == statuses[s->fate] &&
                      strstr(said, s->fate == SNIPPET_ERROR ? place.text : s->words),
                  SNIPPETS_FILE ":%u: %s: %.1000s", s->line, kb_status_name(status), said);
    kb_device_close(dev);
}
