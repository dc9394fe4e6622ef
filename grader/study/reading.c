/* Finds the part of a chapter that prepares for an exercise. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "study/help.h"

enum { LARGEST_CHAPTER = 1 << 20 };

static char *title_of(const char *heading)
{
    heading += strspn(heading, "# ");
    return kb_format("%.*s", (int)strcspn(heading, "\r\n"), heading);
}

/* A table only lists the exercises; it is prose that sends the reader to one. */
static bool links_to(const char *line, size_t size, const char *target)
{
    return *line != '|' && memmem(line, size, target, strlen(target));
}

static void find_sections(const char *text, const exercise *ex, reading *out)
{
    kb_phrase any = kb_say("exercises/%s/", ex->chapter), own = kb_say("%s%s/", any.text, ex->name);
    const char *first = text, *last = text, *line = text;
    bool in_code = false, passed_another = false, is_found = false;
    out->line = 1;
    for (unsigned number = 1; *line; number++) {
        size_t size = strcspn(line, "\n");
        in_code ^= kb_starts_with(line, "```");
        if (*line == '#' && !in_code) {
            if (is_found)
                break;
            last = line;
            if (passed_another) {
                first = line;
                out->line = number;
            }
            passed_another = false;
        }
        is_found |= links_to(line, size, own.text);
        passed_another |= links_to(line, size, any.text);
        line += size + (line[size] == '\n');
    }
    if (!is_found) {
        first = last = text;
        out->line = 1;
    }
    out->first_section = title_of(first);
    out->last_section = title_of(last);
    out->text = kb_format("%.*s", (int)(line - first), first);
}

reading reading_for(const exercise *ex)
{
    reading part = {0};
    char *path = kb_format("%s/chapters/%s/README.md", ex->tree, ex->chapter);
    kb_text text = {0};
    if (kb_read_file(path, LARGEST_CHAPTER, &text) == KB_OK && text.length > 0) {
        part.path = path_from_here(path);
        find_sections(text.data, ex, &part);
    }
    part.chapter_title = title_of(part.path && text.data[0] == '#' ? text.data : ex->chapter);
    kb_text_free(&text);
    free(path);
    return part;
}

void reading_free(reading *part)
{
    free(part->chapter_title);
    free(part->path);
    free(part->first_section);
    free(part->last_section);
    free(part->text);
    *part = (reading){0};
}
