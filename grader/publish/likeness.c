/* How much of a solution another file holds, as sets of hashes.
 *
 * A student may disguise a copy, so their source is compared by runs of tokens and of comments'
 * words. The second is telling in a file of any size; code is telling only at length, since a short
 * task has one natural answer. A leak into a handout may lie in any kind of file, even quoted, so
 * that is looked for line by line. */
#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "publish/parts.h"

enum {
    CODE_RUN = 10,   /* tokens */
    COMMENT_RUN = 6, /* words */
    LEAST_COMMENT_RUNS = 3,
    LEAST_CODE_RUNS = 100,   /* a naive matrix product has about 90, and a tree of sums 110 */
    LEAST_RUNS_IF_SAME = 80, /* being the same throughout is telling sooner */
    LEAST_CODE_PERCENT = 85,
    SHORTEST_LINE = 9, /* shorter ones, such as a barrier or `return KB_OK;`, are everywhere */
    LONGEST_LINE = 400,
};

typedef struct {
    char *name;
    hash_set code, comments; /* less what the student was given */
} shipped_file;

struct shipped_files {
    size_t count;
    shipped_file *files;
    shipped_file given; /* the starters, the task and the chapter */
};

typedef struct {
    uint64_t hash;
    bool is_name;    /* one that a copier could change */
    bool is_defined; /* a function or a macro, here */
    bool is_member;  /* it follows a dot */
} token;

typedef struct {
    size_t count;
    token *items;
} tokens;

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static const char *end_of_word(const char *at)
{
    while (is_word_byte(*at))
        at++;
    return at;
}

static void add_words(tokens *words, const char *at, const char *end)
{
    while (at < end) {
        const char *next = end_of_word(at);
        if (next > at)
            KB_PUSH(words->items, words->count)->hash = kb_hash(at, (size_t)(next - at));
        at = KB_MAX(next, at + 1);
    }
}

static const char *end_of_comment(const char *at)
{
    if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
        return NULL;
    const char *end = strstr(at + 2, at[1] == '/' ? "\n" : "*/");
    return end ? end + (at[1] == '*' ? 2 : 0) : at + strlen(at);
}

/* Braces and `const` come and go with style. */
static void split(const char *source, tokens *code, tokens *words)
{
    bool follows_a_type = false;
    for (const char *at = source, *end; *at; at = end) {
        if ((end = end_of_comment(at))) {
            add_words(words, at, end);
            continue;
        }
        end = KB_MAX(end_of_word(at), at + 1);
        if (isspace((unsigned char)*at) || strchr("{}", *at) ||
            (end - at == 5 && kb_starts_with(at, "const")))
            continue;
        bool is_name = isalpha((unsigned char)*at) && end[strspn(end, " ")] != '(' &&
                       (at == source || at[-1] != '.');
        size_t length = (size_t)(end - at);
        bool is_word = is_word_byte(*at);
        *KB_PUSH(code->items, code->count) =
            (token){kb_hash(at, length), is_name,
                    is_word && !is_name && follows_a_type && !isdigit((unsigned char)*at),
                    at > source && at[-1] == '.'};
        follows_a_type =
            is_word && !kb_is_word(at, length, "return") && !kb_is_word(at, length, "else");
    }
}

/* A name stands for where it first appears in the run, so renaming changes nothing. */
static uint64_t hash_run(const token *run, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        size_t first = 0;
        while (run[first].hash != run[i].hash)
            first++;
        hash = kb_mix(hash, run[i].is_name ? first : run[i].hash);
    }
    return hash;
}

static int by_value(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool holds(const hash_set *set, uint64_t hash)
{
    return set->count > 0 && bsearch(&hash, set->hashes, set->count, sizeof hash, by_value);
}

/* Drops repeats too. `given` may be NULL. */
static hash_set sorted_without(hash_set all, const hash_set *given)
{
    hash_set set = {.hashes = all.hashes};
    if (all.count > 0)
        qsort(all.hashes, all.count, sizeof *all.hashes, by_value);
    for (size_t i = 0; i < all.count; i++)
        if ((set.count == 0 || all.hashes[i] != set.hashes[set.count - 1]) &&
            !(given && holds(given, all.hashes[i])))
            set.hashes[set.count++] = all.hashes[i];
    return set;
}

/* Frees the tokens. */
static hash_set runs_of(tokens *all, size_t length, const hash_set *given)
{
    hash_set set = {0};
    for (size_t i = 0; i + length <= all->count; i++)
        *KB_PUSH(set.hashes, set.count) = hash_run(all->items + i, length);
    free(all->items);
    return sorted_without(set, given);
}

static shipped_file runs_of_source(const char *source, const shipped_file *given)
{
    tokens code = {0}, words = {0};
    split(source, &code, &words);
    return (shipped_file){.code = runs_of(&code, CODE_RUN, given ? &given->code : NULL),
                          .comments =
                              runs_of(&words, COMMENT_RUN, given ? &given->comments : NULL)};
}

static void free_file(shipped_file *file)
{
    free(file->name);
    free(file->code.hashes);
    free(file->comments.hashes);
}

typedef void visitor(const char *name, const char *text, void *context);

static void visit_folder(const char *parent, const char *folder, visitor *visit, void *context)
{
    char *path = kb_format("%s/%s", parent, folder);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char *name = kb_format("%s%s", folder, entries[i]->d_name);
        char *file = kb_format("%s/%s", parent, name);
        kb_text text = {0};
        if ((name_extension(name) || strcmp(entries[i]->d_name, "README.md") == 0) &&
            text_file_read(file, KB_MAX_SOURCE_SIZE, &text) == KB_OK)
            visit(name, kb_text_string(&text), context);
        kb_text_free(&text);
        free(file);
        free(name);
        free(entries[i]);
    }
    free(entries);
    free(path);
}

typedef struct {
    tokens code, words;
    shipped_files *shipped;
} reading;

static void add_teaching(const char *name, const char *text, void *context)
{
    (void)name;
    add_words(&((reading *)context)->words, text, text + strlen(text));
}

static void add_given(const char *name, const char *text, void *context)
{
    reading *r = context;
    if (name_extension(name))
        split(text, &r->code, &r->words);
    else
        add_teaching(name, text, context);
}

static void add_shipped(const char *name, const char *text, void *context)
{
    reading *r = context;
    shipped_file *file = KB_PUSH(r->shipped->files, r->shipped->count);
    *file = runs_of_source(text, &r->shipped->given);
    file->name = kb_strdup(name);
}

shipped_files *shipped_files_read(const exercise *ex)
{
    reading r = {.shipped = kb_alloc(1, sizeof *r.shipped)};
    char *chapter = kb_format("chapters/%s/", ex->chapter);
    visit_folder(ex->tree, chapter, add_teaching, &r);
    free(chapter);
    visit_folder(ex->dir, "", add_given, &r);
    r.shipped->given.code = runs_of(&r.code, CODE_RUN, NULL);
    r.shipped->given.comments = runs_of(&r.words, COMMENT_RUN, NULL);
    if (!ex->solution_dir)
        return r.shipped;
    visit_folder(ex->solution_dir, "", add_shipped, &r);
    visit_folder(ex->solution_dir, "others/", add_shipped, &r);
    return r.shipped;
}

void shipped_files_free(shipped_files *shipped)
{
    for (size_t i = 0; i < shipped->count; i++)
        free_file(&shipped->files[i]);
    free_file(&shipped->given);
    free(shipped->files);
    free(shipped);
}

static size_t count_shared(const hash_set *theirs, const hash_set *own)
{
    size_t count = 0;
    for (size_t i = 0; i < theirs->count; i++)
        count += holds(own, theirs->hashes[i]);
    return count;
}

void likeness_weigh(const shipped_files *shipped, const char *source, likeness *best)
{
    shipped_file own = runs_of_source(source, NULL);
    size_t best_weight = best->has_comments || best->code_percent;
    for (size_t i = 0; i < shipped->count; i++) {
        const shipped_file *file = &shipped->files[i];
        size_t comments = count_shared(&file->comments, &own.comments);
        size_t percent = 100 * count_shared(&file->code, &own.code) / KB_MAX(file->code.count, 1);
        bool has_comments =
            comments >= LEAST_COMMENT_RUNS || (comments > 0 && percent >= LEAST_CODE_PERCENT);
        bool has_code = file->code.count >= LEAST_CODE_RUNS && percent >= LEAST_CODE_PERCENT;
        if ((has_comments || has_code) && percent + comments > best_weight) {
            best_weight = percent + comments;
            *best = (likeness){file->name, has_code ? (unsigned)percent : 0, has_comments};
        }
    }
    free_file(&own);
}

/* Words that look like names, but that no copier could exchange for one another. */
static bool is_fixed_word(uint64_t hash)
{
    static const char *const words[] = {"threadIdx", "blockIdx", "blockDim", "gridDim",  "int",
                                        "unsigned",  "uint",     "long",     "size_t",   "float",
                                        "double",    "char",     "break",    "continue", "return"};
    for (size_t i = 0; i < KB_COUNT(words); i++)
        if (hash == kb_hash(words[i], strlen(words[i])))
            return true;
    return false;
}

/* Each name stands for its place among the names, in the order of their first use. */
static uint64_t hash_without_names(const tokens *code)
{
    enum { MOST_NAMES = 2000 }; /* any more keep their spelling */
    uint64_t hash = 0, names[MOST_NAMES];
    size_t count = 0;
    for (const token *t = code->items; t != code->items + code->count; t++) {
        size_t place = 0;
        while (place < count && names[place] != t->hash)
            place++;
        if (place == count && count < MOST_NAMES && (t->is_name || t->is_defined) &&
            !is_fixed_word(t->hash))
            names[count++] = t->hash;
        hash = kb_mix(hash, place < count && !t->is_member ? place : t->hash);
    }
    return hash;
}

uint64_t likeness_signature(const shipped_files *shipped, const char *source)
{
    tokens code = {0}, words = {0};
    split(source, &code, &words);
    uint64_t signature = hash_without_names(&code);
    hash_set own_code = runs_of(&code, CODE_RUN, &shipped->given.code);
    hash_set comments = runs_of(&words, COMMENT_RUN, &shipped->given.comments);
    bool is_short = own_code.count < LEAST_RUNS_IF_SAME;
    for (size_t i = 0; is_short && i < comments.count; i++)
        signature = kb_mix(signature, comments.hashes[i]);
    free(comments.hashes);
    free(own_code.hashes);
    return is_short && comments.count < LEAST_COMMENT_RUNS ? 0 : signature | 1;
}

/* Without spacing, quoting, a comment after it, or the star of one around it. */
static void add_line(hash_set *set, const char *at, const char *end)
{
    char bare[LONGEST_LINE];
    size_t length = 0;
    for (; at < end && length < sizeof bare && !kb_starts_with(at, "/*"); at++) {
        if (kb_starts_with(at, "\\n"))
            at++;
        else if (!isspace((unsigned char)*at) && *at != '"' && (length > 0 || *at != '*'))
            bare[length++] = *at;
    }
    if (length >= SHORTEST_LINE)
        *KB_PUSH(set->hashes, set->count) = kb_hash(bare, length);
}

static hash_set read_lines(const char *path, bool with_comments, const hash_set *given)
{
    hash_set set = {0};
    kb_text text = {0};
    if (path)
        text_file_read(path, KB_MAX_SOURCE_SIZE, &text);
    for (const char *at = kb_text_string(&text), *end; *at; at = end + (*end != '\0')) {
        end = strchrnul(at, '\n');
        if (with_comments || !kb_starts_with(at + strspn(at, " "), "* "))
            add_line(&set, at, end);
    }
    kb_text_free(&text);
    return sorted_without(set, given);
}

hash_set lines_of_file(const char *path)
{
    return read_lines(path, true, NULL);
}

hash_set lines_kept_secret(const exercise *ex, const char *path)
{
    const char *dot = strrchr(path, '.');
    char *starter = dot ? exercise_starter(ex, dot + 1) : NULL;
    hash_set given = read_lines(starter, false, NULL), secret = read_lines(path, false, &given);
    free(given.hashes);
    free(starter);
    return secret;
}

bool lines_give_away(const hash_set *file, const hash_set *secret)
{
    size_t found = count_shared(secret, file);
    return found >= 2 && 4 * found >= 3 * secret->count;
}
