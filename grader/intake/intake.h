/* Reads files as people hand them in: in any folder or archive, under any name, in any encoding.
 * docs/submissions.md has the rules and the limits.
 *
 *     file_tree tree = {.limits = SUBMISSION_LIMITS};
 *     kb_status status = file_tree_add(&tree, "lab.zip", NULL);
 *     found_files found = find_exercise_files(&tree, all, ex, MATCH_WORDS);
 *     status = source_read(found.kernels[KB_CUDA].file->path, &guesses, &text);
 *
 * Nothing that was handed in is changed, and whatever had to be guessed goes into a guess_list. */
#ifndef GRADER_INTAKE_INTAKE_H
#define GRADER_INTAKE_INTAKE_H

#include <time.h>

#include "base/base.h"
#include "encoding/encoding.h"
#include "exercise/exercise.h"
#include "result/result.h"

/* Folders and archives. A folder's files stay where they are. Archives are unpacked under TMPDIR,
 * until the tree is freed. Litter is left out silently, and so are a submission's hidden files.
 * Links, devices, FIFOs, paths that escape and inner archives that cannot be unpacked are refused
 * one by one. */

typedef struct {
    uint64_t total_bytes; /* of an archive, and of all that is unpacked from every archive */
    uint64_t file_bytes;  /* of one unpacked file */
    size_t entries;
    unsigned depth;   /* parts of a path, in one folder or archive */
    unsigned nesting; /* archives in archives; with 0, inner archives are files like any other */
} tree_limits;

#define SUBMISSION_LIMITS ((tree_limits){128 << 20, 32 << 20, 10000, 32, 4})
#define DOWNLOAD_LIMITS ((tree_limits){16ULL << 30, 128 << 20, 1000000, 40, 0})

typedef struct {
    char *name; /* UTF-8, as its owner would say it: "lab/inner.zip/Add.CU" */
    char *path; /* where to read it; it ends in the same file name */
    uint64_t size;
    time_t modified;
} tree_file;

typedef struct {
    char *name;
    char *why; /* "it is a link" */
} tree_refusal;

typedef struct {
    tree_limits limits; /* required; the rest starts as zero */
    size_t file_count;
    tree_file *files; /* in order of name */
    size_t refusal_count;
    tree_refusal *refusals;
    char *root; /* the folder that was added last, or the one into which that archive went */

    char *scratch;
    size_t entries_seen, folders_made;
    uint64_t bytes_unpacked;
} file_tree;

/* Adds a folder, an archive (known by its contents or its name) or a single file. With a `name`,
 * that is what the file is called, or what the names inside start with. It may be called again,
 * and the limits hold for the sum. What was gathered before a failure stays in the tree.
 *   KB_INVALID    the submission's fault: it is past a limit, or the archive is damaged
 *   KB_NOT_FOUND  `path` cannot be read
 *   any other     the machine's fault: no libarchive, or no space in TMPDIR */
kb_status file_tree_add(file_tree *tree, const char *path, const char *name);

/* Whether file_tree_add() would unpack this file, when it goes by `name`. */
bool file_is_archive(const char *path, const char *name);

void file_tree_refuse(file_tree *tree, const char *name, const char *why);
void file_tree_free(file_tree *tree);

/* Replaces `archive_path`, atomically, with every file under `folder`, in order of name, with
 * UTF-8 names and executable bits. The path's ending chooses the format: .zip, .tar, .tar.gz or
 * .7z. Names start with `top` and a slash, unless that is NULL. Links are followed. */
kb_status pack_folder(const char *folder, const char *top, const char *archive_path);

/* Paths that nobody has vouched for. */

/* A malloc'd copy in valid UTF-8 with composed accents (NFC), so that a name from a Mac equals the
 * same name in a gradebook. What is not UTF-8 is read as CP437, as zip files define. */
char *path_to_utf8(const char *name);

/* Rewrites the path in place, with forward slashes and no empty or "." parts. Gives NULL if it
 * may be created below a folder, or else why not: "its path leaves the folder". */
const char *path_tidy(char *path, unsigned most_depth);

/* Whether any part of a tidy path is hidden, or is the litter of a system: __MACOSX, ._add.cu. */
bool path_is_litter(const char *path);

/* Likewise, but of hidden names only those that a known system or tool leaves: .git, ._add.cu. */
bool path_is_known_litter(const char *path);

bool path_names_archive(const char *path);

/* Which file answers an exercise, after browsers and course platforms have renamed it. */

/* From the closest to the loosest. */
typedef enum {
    MATCH_EXACT,    /* sum-blocks.cu */
    MATCH_CASE,     /* Sum-Blocks.CU */
    MATCH_SUFFIXES, /* sum_blocks (1).cu.txt, sum-blocks-2.cu */
    MATCH_WORDS,    /* lab2-sum-blocks-final.cu, sum-blocks.cu.docx */
    MATCH_NONE,
} name_match;

/* "c", "cl" or "cu", as for Add.CU or "add.cl (1).txt"; NULL if it is not named as source. */
const char *name_extension(const char *path);

/* How closely the last part of `path` names the exercise, whatever its extension. It is
 * MATCH_NONE if another exercise of `all` fits as well or better: add-two.cu is never `add`. */
name_match name_matches(const catalogue *all, const exercise *ex, const char *path);

typedef struct {
    const tree_file *file; /* in the tree; NULL if there is none, or a problem */
    bool is_starter;       /* unedited, however it was saved */
    bool is_tie;
    char *problem; /* a sentence that names a tie, or the entry that was refused; else NULL */
} found_file;

typedef struct {
    found_file kernels[3]; /* by kb_language; only those that the exercise has */
    found_file host;
    guess_list guesses; /* add them to the result's, with guess_add_all() */
} found_files;

/* `all` should be the whole catalogue, so that other exercises' files are known as theirs. Names
 * that match less closely than `loosest` are not used; for a submission it is MATCH_WORDS. */
found_files find_exercise_files(const file_tree *tree, const catalogue *all, const exercise *ex,
                                name_match loosest);
void found_files_free(found_files *found);

/* Source code, however it was saved or pasted, as the text that a compiler should see. */

/* Gives malloc'd UTF-8 in which every line keeps its number and ends in \n, odd spaces are plain
 * ones, and invisible marks are gone. `name` is for messages, and `guesses` may be NULL.
 * KB_INVALID, and NULL, if it is over KB_MAX_SOURCE_SIZE or is not text; the message says what it
 * is instead. */
kb_status source_decode(const char *name, const char *bytes, size_t size, guess_list *guesses,
                        char **out);

/* Likewise for a file; KB_NOT_FOUND if it cannot be read. */
kb_status source_read(const char *path, guess_list *guesses, char **out);

/* Whether both can be read and hold the same code, however each was saved. */
bool source_files_match(const char *path, const char *other);

/* Likewise, but in either language's words: students still hand in CUDA starters whose comments
 * say "group", and those must earn nothing. */
bool source_is_starter(const char *path, const char *starter);

/* What a word processor, a PDF or an input method put in place of one of C's characters. */
typedef struct {
    unsigned column;   /* in bytes, from 1 */
    kb_phrase what;    /* a smart quote “ (U+201C) */
    kb_phrase instead; /* what to type */
} lookalike;

/* Finds the first on a line of decoded source, outside comments, strings and character literals.
 * It explains a compiler's error and never makes one, since the line may be under #if 0. */
bool lookalike_on_line(const char *source, unsigned line, lookalike *out);

#endif
