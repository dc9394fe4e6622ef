#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "publish/parts.h"

static bool is_left_out(const char *name)
{
    static const char *const folders[] = {"tests", "bench", "examples", "fuzz", "templates"};
    for (size_t i = 0; i < KB_COUNT(folders); i++)
        if (strcmp(name, folders[i]) == 0)
            return true;
    return is_litter(name);
}

static void copy_own(draft *s, const char *folder, const char *tree, const char *name)
{
    char *source = kb_format("%s/%s", tree, name);
    draft_copy(s, folder, name, source);
    free(source);
}

static void copy_top_folder(draft *s, const char *folder, const char *tree, const char *top)
{
    char *from = kb_format("%s/%s", tree, top), *to = kb_format("%s/%s", folder, top);
    file_list files;
    draft_try(s, file_list_read(from, is_left_out, &files));
    for (size_t i = 0; i < files.count; i++)
        copy_own(s, to, from, files.names[i]);
    file_list_free(&files);
    free(to);
    free(from);
}

static bool includes_what_is_absent(const draft *s, const char *folder, const char *line)
{
    static const char word[] = "include ";
    if (!kb_starts_with(line, word))
        return false;
    line += strlen(word);
    char *path = kb_format("%s/%s/%.*s", s->dir, folder, (int)strcspn(line, "\n"), line);
    bool is_absent = access(path, F_OK) != 0;
    free(path);
    return is_absent;
}

/* The book's own, less its opening comment and the folders that were left out. */
static void copy_makefile(draft *s, const char *folder, const char *tree, const char *makefile)
{
    char *source = kb_format("%s/Makefile", tree);
    if (access(source, F_OK) != 0) { /* an installation keeps it out of make's sight */
        free(source);
        source = kb_format("%s/grader/setup/Makefile", tree);
    }
    kb_text whole = {0}, kept = {0};
    draft_try(s, kb_read_file(source, DRAFT_LARGEST_FILE, &whole));
    kb_text_printf(&kept, "# Builds build/kernelbook.\n");
    bool is_opening = true;
    for (const char *line = kb_text_string(&whole), *next; *line; line = next) {
        next = strchrnul(line, '\n');
        next += *next == '\n';
        is_opening &= *line == '#';
        if (!is_opening && !includes_what_is_absent(s, folder, line))
            kb_text_append(&kept, line, (size_t)(next - line));
    }
    draft_write(s, folder, makefile, &kept);
    kb_text_free(&kept);
    kb_text_free(&whole);
    free(source);
}

void copy_checker(draft *s, const char *folder, const char *makefile)
{
    char *tree = own_source(".");
    if (draft_try(s, tree ? KB_OK : KB_NOT_FOUND)) {
        copy_top_folder(s, folder, tree, "runtime");
        copy_top_folder(s, folder, tree, "grader");
        copy_own(s, folder, tree, "exercises/exercises.mk");
        copy_makefile(s, folder, tree, makefile);
    }
    free(tree);
}
