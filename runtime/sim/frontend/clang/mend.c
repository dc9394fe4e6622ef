/* Spellings that nvcc accepts and clang refuses, and the edit that makes each mean the same to
 * clang. An edit keeps the numbers of lines, and is made only where clang has complained. */
#include <ctype.h>
#include <string.h>

#include "core/core.h"
#include "sim/frontend/clang/clang.h"

typedef struct {
    source_text *source;
    kb_token *tokens;
    const kb_token *at; /* the one that a message points to */
} spot;

/* Free .tokens either way. */
static bool find_spot(clang_job *job, const kb_log_entry *entry, spot *out)
{
    *out = (spot){.source = entry->column ? job_source(job, entry->file) : NULL};
    const char *line = out->source ? out->source->text.data : NULL;
    for (unsigned number = 1; line && number < entry->line; number++)
        line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
    if (!line || entry->column > strcspn(line, "\n"))
        return false;
    size_t count = 0;
    out->tokens = kb_tokens_of(out->source->text.data, &count);
    for (const kb_token *t = out->tokens; t->length && t->start < line + entry->column; t++)
        out->at = t;
    return out->at != NULL;
}

/* The spot's tokens are stale afterwards. */
static bool replace(const spot *s, const char *start, size_t length, const char *with)
{
    kb_text *text = &s->source->text, edited = {0};
    kb_text_printf(&edited, "%.*s%s%s", (int)(start - text->data), text->data, with,
                   start + length);
    kb_text_free(text);
    *text = edited;
    return true;
}

/* Of the tokens before the spot in its declaration, the nearest that is one of the words. */
static const kb_token *earlier(const spot *s, const char *words)
{
    for (const kb_token *t = s->at; t-- > s->tokens && !kb_token_is(t, "; { }");)
        if (kb_token_is(t, words))
            return t;
    return NULL;
}

/* nvcc ignores one that has no loop, no positive count, or a rival. */
static bool drop_pragma(const spot *s)
{
    const kb_token *last = s->at->directive || s->at == s->tokens ? s->at : s->at - 1;
    const kb_token *first = last;
    while (first > s->tokens && first[-1].directive == last->directive)
        first--;
    if (!last->directive || !kb_token_is(first + 1, "pragma"))
        return false;
    for (const kb_token *t = first; t->directive == first->directive; t++)
        kb_token_blank(t);
    return true;
}

/* C's spelling may stand anywhere among the qualifiers. */
static bool respell_alignas(const spot *s)
{
    return kb_token_is(s->at, "alignas") && replace(s, s->at->start, s->at->length, "_Alignas");
}

static bool drop_device_from_shared(const spot *s)
{
    spot after = {.tokens = s->tokens, .at = s->at};
    while (after.at->length && !kb_token_is(after.at, "; = [ {"))
        after.at++;
    const kb_token *device = earlier(&after, "__device__");
    return device && earlier(&after, "__shared__") && replace(s, device->start, device->length, "");
}

/* A function for both sides may call the host's, if no kernel calls it. clang grants that only to
 * inline functions. */
static bool make_caller_inline(const spot *s)
{
    spot body = {.tokens = s->tokens, .at = s->at};
    for (size_t depth = 0; body.at > s->tokens;) {
        body.at--;
        depth += kb_token_is(body.at, "}");
        const kb_token *device =
            depth == 0 && kb_token_is(body.at, "{") ? earlier(&body, "__device__") : NULL;
        if (device)
            return !earlier(&body, "inline __inline__ __forceinline__") &&
                   replace(s, device->start, 0, "inline ");
        depth -= depth > 0 && kb_token_is(body.at, "{");
    }
    return false;
}

/* nvcc runs no constructor for shared memory. `__shared__ T name[8];` becomes a typedef, and a
 * reference to bare bytes. */
static bool skip_shared_constructor(const spot *s)
{
    const kb_token *shared = earlier(s, "__shared__"), *t = shared;
    if (!shared)
        return false;
    if (earlier(s, "static"))
        kb_token_blank(earlier(s, "static"));
    kb_text types = {0}, references = {0};
    const char *copied = shared->start + shared->length;
    for (int depth = 0, angles = 0; t->length && !kb_token_is(t, "; = {"); t++) {
        depth += kb_token_is(t, "[ (") - kb_token_is(t, "] )");
        angles += depth == 0 ? kb_token_is(t, "<") - kb_token_is(t, ">") : 0;
        if (depth > 0 || angles > 0 || !kb_token_is_name(t) || !kb_token_is(t + 1, "[ , ;"))
            continue;
        kb_text_printf(&types, "%.*skb_type_of_", (int)(t->start - copied), copied);
        kb_text_printf(&references, "; KB_UNCONSTRUCTED(%.*s)", (int)t->length, t->start);
        copied = t->start;
    }
    bool is_plain = kb_token_is(t, ";") && types.length > 0 && t[-1].start[0] != ')';
    if (is_plain) {
        char *with = kb_format("typedef   %s%.*s%s", types.data, (int)(t->start - copied), copied,
                               references.data);
        replace(s, shared->start, (size_t)(t->start - shared->start), with);
        free(with);
    }
    kb_text_free(&references);
    kb_text_free(&types);
    return is_plain;
}

static bool name_braced_size(const spot *s)
{
    const kb_token *launch = kb_token_is(s->at, "{") ? s->at - 1 : s->tokens;
    while (launch > s->tokens + 1 && !kb_token_is(launch, "< ;"))
        launch--;
    return launch > s->tokens + 1 && kb_starts_with(launch[-2].start, "<<<") &&
           kb_token_is(s->at - 1, "< ,") && replace(s, s->at->start, 0, "dim3");
}

/* nvcc does not include <stdint.h> unasked, so a source may have these names for its own types. */
static bool rename_own_integer(const spot *s)
{
    if (!kb_token_is(s->at, "uint8_t uint16_t uint32_t uint64_t uintptr_t intptr_t"))
        return false;
    kb_phrase name = kb_say("%.*s", (int)s->at->length, s->at->start);
    for (const kb_token *t = s->tokens; t->length; t++)
        if (kb_token_is(t, name.text))
            t->start[t->length - 1] = 'T';
    return true;
}

static bool make_zero_a_pointer(const spot *s)
{
    const kb_token *zero = s->at + 1 + kb_token_is(s->at + 1, "=");
    return kb_token_is(zero, "0 NULL") && replace(s, zero->start, 0, "(void *)");
}

static bool give_main_a_type(const spot *s)
{
    return kb_token_is(s->at, "main") && replace(s, s->at->start, 0, "int ");
}

/* In assembly, nvcc takes %laneid for %%laneid. */
static bool double_percent(const spot *s)
{
    kb_text with = {0};
    for (const char *c = s->at->start; c < s->at->start + s->at->length; c++) {
        bool is_single = *c == '%' && c[-1] != '%' && isalpha((unsigned char)c[1]);
        kb_text_printf(&with, is_single ? "%%%c" : "%c", *c);
    }
    bool has_changed =
        with.length > s->at->length && replace(s, s->at->start, s->at->length, with.data);
    kb_text_free(&with);
    return has_changed;
}

static const struct {
    const char *words;
    bool (*mend)(const spot *s);
} mends[] = {
    {"; must be positive", drop_pragma},
    {"loop to follow '#pragma", drop_pragma},
    {" directives '#pragma", drop_pragma},
    {"an attribute list cannot appear here", respell_alignas},
    {"'alignas' attribute cannot be applied to types", respell_alignas},
    {"are not allowed on non-static local variables", drop_device_from_shared},
    {"in __host__ __device__ function", make_caller_inline},
    {"initialization is not supported for __shared__", skip_shared_constructor},
    {"ordered comparison between pointer and zero", make_zero_a_pointer},
    {"expected expression", name_braced_size},
    {"redefinition with different types", rename_own_integer},
    {"type specifier", give_main_a_type},
    {"invalid % escape in inline assembly", double_percent},
    {"invalid operand number in inline asm", double_percent},
};

/* Gives the function at `to` the qualifiers that only the one at `from` has. */
static bool copy_qualifiers(const spot *from, const spot *to)
{
    bool lacks_device = earlier(from, "__device__") && !earlier(to, "__device__");
    bool lacks_host = earlier(from, "__host__") && !earlier(to, "__host__");
    const kb_token *name = to->at;
    while (name - to->tokens >= 3 && kb_token_is(name - 1, ":") && kb_token_is(name - 2, ":") &&
           kb_token_is_name(name - 3))
        name -= 3;
    return (lacks_device || lacks_host) &&
           replace(to, name->start, 0, lacks_device ? " __device__ " : " __host__ ");
}

/* To nvcc a function has the qualifiers of all its declarations; to clang they are two functions.
 */
static bool unite_qualifiers(clang_job *job, const kb_log_entry *error)
{
    const kb_log_entry *note = error + 1, *end = job->log.entries + job->log.count;
    while (note < end && note->kind == KB_LOG_OTHER)
        note++;
    if (note == end || note->kind != KB_LOG_NOTE ||
        !(strstr(error->message, "cannot overload __") || strstr(note->message, "nearly matches")))
        return false;
    spot first = {0}, second = {0};
    job_source(job, note->file); /* now, since reading a file moves the others */
    bool has_changed = find_spot(job, error, &second) && find_spot(job, note, &first) &&
                       (copy_qualifiers(&first, &second) || copy_qualifiers(&second, &first));
    if (has_changed)
        first.source->is_mended = second.source->is_mended = true;
    free(first.tokens);
    free(second.tokens);
    return has_changed;
}

static bool mend_error(clang_job *job, const kb_log_entry *error)
{
    for (size_t i = 0; i < KB_COUNT(mends); i++) {
        if (!strstr(error->message, mends[i].words))
            continue;
        spot s;
        bool has_changed = find_spot(job, error, &s) && mends[i].mend(&s);
        if (has_changed)
            s.source->is_mended = true;
        free(s.tokens);
        return has_changed;
    }
    return unite_qualifiers(job, error);
}

bool mend_sources(clang_job *job)
{
    bool has_changed = false;
    for (const kb_log_entry *e = job->log.entries; e < job->log.entries + job->log.count; e++) {
        source_text *source = strchr(e->quoted, '<') ? job_source(job, e->file) : NULL;
        if (source && kb_cuda_join_launches(source->text.data))
            has_changed = source->is_mended = true;
    }
    /* From the last, since an edit moves the rest of its line. */
    for (size_t i = job->log.count; i-- > 0;)
        if (job->log.entries[i].kind == KB_LOG_ERROR)
            has_changed |= mend_error(job, &job->log.entries[i]);
    return has_changed;
}
