/* Edits to a CUDA source that a compiler has refused, for what nvcc would have accepted. They work
 * on tokens, without a preprocessor, and leave every line at its number. */
#ifndef KB_CORE_CUDA_TEXT_H
#define KB_CORE_CUDA_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* A word, a number, a literal, or one character of punctuation. */
typedef struct {
    char *start;
    size_t length;
    unsigned directive; /* which of the source's directives it is in, from 1; else 0 */
} kb_token;

/* Malloc'd, and followed by one of length 0. They point into the text. */
kb_token *kb_tokens_of(char *text, size_t *count);

/* Whether it is one of the words, which are split by spaces. */
bool kb_token_is(const kb_token *token, const char *words);
bool kb_token_is_name(const kb_token *token);
void kb_token_blank(const kb_token *token);

/* Turns `k << <g, b>> >()`, as editors reformat it, into `k<<<g, b>>>()`. False if there is none.
 */
bool kb_cuda_join_launches(char *text);

/* Blanks the host's functions and variables, and the types and constants that no device code names.
 * False if there are none. */
bool kb_cuda_blank_host_code(char *text);

#endif
