/* The files being judged. The compilers see them under the exercise's own names, and findings
 * under the names that the learner gave. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "intake/intake.h"
#include "judge/build/build.h"

enum { MAX_QUOTED_LINE = 400 };

static bool read_source(const char *path, source_file *file, decision *d)
{
    file->shown = kb_strdup(basename(path));
    kb_status status = source_read(path, &file->guesses, &file->text);
    if (status != KB_OK)
        file->text = kb_strdup("");
    if (status == KB_NOT_FOUND)
        return decide(d, VERDICT_MISSING, KB_FINDING_MISSING, "%s", kb_last_error());
    if (status != KB_OK)
        decide(d, VERDICT_COMPILE_ERROR, KB_FINDING_COMPILE, "%s", kb_last_error());
    else if (file->text[strspn(file->text, " \t\n\v\f")] == '\0')
        decide(d, VERDICT_MISSING, KB_FINDING_MISSING, "%s is empty", file->shown);
    else
        return true;
    return point_at(d, file, 0);
}

static bool read_starter(const exercise *ex, source_file *file, decision *d)
{
    char *path = kb_format("%s/%s", ex->dir, file->name);
    bool read = read_source(path, file, d);
    if (!read)
        d->verdict = VERDICT_NOT_CHECKED;
    free(path);
    return read;
}

static void source_file_free(source_file *file)
{
    free(file->name);
    free(file->shown);
    free(file->text);
    guess_list_free(&file->guesses);
}

static bool read_host(submission *s, const char *path, decision *d)
{
    const exercise *ex = s->exercise;
    s->own_host = ex->edits & EDIT_HOST;
    if (!read_starter(ex, &s->host, d))
        return false;
    if (!path)
        return true;
    source_file given = {.name = kb_strdup(s->host.name)};
    bool read = read_source(path, &given, d);
    bool differs = read && strcmp(given.text, s->host.text) != 0;
    s->host_ignored = differs && !ex->accepts_host;
    if (read && ex->accepts_host) {
        source_file starter = s->host;
        s->host = given;
        given = starter;
        s->own_host |= differs;
    }
    source_file_free(&given);
    return read;
}

bool submission_read(const exercise *ex, kb_language language, const char *kernel_path,
                     const char *host_path, submission *out, decision *d)
{
    *out = (submission){
        .exercise = ex,
        .language = language,
        .kernel.name = kb_format("%s.%s", ex->name, exercise_extension(language)),
        .host.name = kb_format("%s.c", ex->name),
    };
    bool has_kernel = !ex->has_kernel || (kernel_path ? read_source(kernel_path, &out->kernel, d)
                                                      : read_starter(ex, &out->kernel, d));
    if (has_kernel && ex->is_program && language == KB_CUDA) { /* one file is both */
        free(out->host.name);
        out->host = (source_file){kb_strdup(out->kernel.name), kb_strdup(out->kernel.shown),
                                  kb_strdup(out->kernel.text)};
        return out->own_host = true;
    }
    return has_kernel && read_host(out, host_path, d);
}

void submission_free(submission *s)
{
    source_file_free(&s->kernel);
    source_file_free(&s->host);
    free(s->host_program);
    *s = (submission){0};
}

const source_file *submission_file(const submission *s, const char *path)
{
    if (s->kernel.text && strcmp(basename(path), s->kernel.name) == 0)
        return &s->kernel;
    return strcmp(basename(path), s->host.name) == 0 ? &s->host : NULL;
}

static char *copy_line(const char *text, unsigned line)
{
    for (; line > 1 && *text; line--) {
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    if (line != 1 || !*text)
        return NULL;
    return kb_format("%.*s", (int)KB_MIN(strcspn(text, "\n"), MAX_QUOTED_LINE), text);
}

void finding_add_place(kb_finding *finding, const source_file *file, unsigned line, unsigned column,
                       const char *label)
{
    if (!file || !file->text || finding->place_count == KB_COUNT(finding->places))
        return;
    kb_finding_add_line(finding, file->shown, line);
    kb_finding_place *place = &finding->places[finding->place_count - 1];
    place->column = column;
    place->source = copy_line(file->text, line);
    place->label = label && *label ? kb_strdup(label) : NULL;
}

bool decide_from_facts(decision *d, verdict value, const kb_finding *found, const submission *s)
{
    kb_finding *kept = KB_PUSH(d->findings, d->count);
    kb_finding worded = *found;
    kb_finding_word(&worded);
    *kept = worded;
    kept->place_count = 0;
    for (size_t i = 0; i < worded.place_count; i++) {
        const kb_finding_place *place = &worded.places[i];
        kept->places[kept->place_count] = *place;
        finding_add_place(kept, submission_file(s, place->file), place->line, place->column,
                          place->label);
        free(place->label);
    }
    for (size_t i = kept->place_count; i < KB_COUNT(kept->places); i++)
        kept->places[i] = (kb_finding_place){0};
    d->verdict = value;
    d->clarity = CAUSE_CERTAIN;
    return false;
}

bool point_at(decision *d, const source_file *file, unsigned line)
{
    finding_add_place(decision_latest(d), file, line, 0, NULL);
    return false;
}

static void rename_file(char **text, const source_file *file)
{
    /* A name that holds the exercise's may be in the text already. */
    if (!*text || !file->shown || strstr(*text, file->shown))
        return;
    kb_text renamed = {0};
    const char *rest = *text;
    for (const char *at; (at = strstr(rest, file->name)); rest = at + strlen(file->name)) {
        char next = at[strlen(file->name)];
        bool is_whole = next != 'l' && next != 'u';
        kb_text_printf(&renamed, "%.*s%s", (int)(at - rest), rest,
                       is_whole ? file->shown : file->name);
    }
    kb_text_printf(&renamed, "%s", rest);
    free(*text);
    *text = kb_text_take(&renamed);
}

void finding_rename_files(kb_finding *finding, const submission *s)
{
    rename_file(&finding->message, &s->kernel);
    rename_file(&finding->message, &s->host);
    rename_file(&finding->advice, &s->kernel);
}
