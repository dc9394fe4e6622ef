#include <ctype.h>
#include <string.h>

#include "base/base.h"
#include "core/cuda_text.h"

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (c & 0x80);
}

static size_t splice_length(const char *at)
{
    return at[0] != '\\' ? 0 : at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

/* Up to a newline that ends a line; one in a comment, or after a backslash, does not. */
static char *skip_space(char *at)
{
    for (;;) {
        if (splice_length(at)) {
            at += splice_length(at);
        } else if (at[0] == '/' && at[1] == '/') {
            while (*at && *at != '\n')
                at += splice_length(at) ? splice_length(at) : 1;
        } else if (at[0] == '/' && at[1] == '*') {
            char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : strchr(at, '\0');
        } else if (*at != '\n' && isspace((unsigned char)*at)) {
            at++;
        } else {
            return at;
        }
    }
}

static char *end_of_raw_string(char *quote)
{
    enum { LONGEST_DELIMITER = 16 };
    const char *open = memchr(quote, '(', strnlen(quote, LONGEST_DELIMITER + 2));
    if (!open)
        return quote + 1;
    kb_phrase close = kb_say(")%.*s\"", (int)(open - quote - 1), quote + 1);
    char *end = strstr(quote, close.text);
    return end ? end + strlen(close.text) : strchr(quote, '\0');
}

static char *end_of_token(char *at)
{
    char first = *at++;
    if (first == '"' || first == '\'') {
        while (*at && *at != first && *at != '\n')
            at += at[0] == '\\' && at[1] ? 2 : 1;
        return at + (*at == first);
    }
    if (!is_in_name(first))
        return at;
    while (is_in_name(*at) || (isdigit((unsigned char)first) && *at == '\'' && is_in_name(at[1])))
        at++;
    return *at == '"' && at[-1] == 'R' && strchr("RuUL", first) ? end_of_raw_string(at) : at;
}

kb_token *kb_tokens_of(char *text, size_t *count)
{
    kb_token *tokens = NULL;
    unsigned directives = 0, directive = 0;
    *count = 0;
    for (char *at = skip_space(text); *at; at = skip_space(at)) {
        if (*at == '\n') {
            directive = 0;
            at++;
            continue;
        }
        if (*at == '#' && !directive)
            directive = ++directives;
        char *end = end_of_token(at);
        *KB_PUSH(tokens, *count) = (kb_token){at, (size_t)(end - at), directive};
        at = end;
    }
    tokens = kb_grow(tokens, *count, sizeof *tokens);
    tokens[*count].start = strchr(text, '\0');
    return tokens;
}

bool kb_token_is(const kb_token *token, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == token->length && memcmp(words, token->start, length) == 0)
            return true;
    }
    return false;
}

bool kb_token_is_name(const kb_token *token)
{
    return is_in_name(*token->start) && !isdigit((unsigned char)*token->start);
}

void kb_token_blank(const kb_token *token)
{
    for (size_t i = 0; i < token->length; i++)
        if (token->start[i] != '\n')
            token->start[i] = ' ';
}

static bool are_three(const kb_token *first, const char *mark)
{
    return kb_token_is(first, mark) && kb_token_is(first + 1, mark) && kb_token_is(first + 2, mark);
}

/* nvcc wants two of the three side by side, so the odd one can move next to them. */
static bool join_three(const kb_token *t)
{
    bool starts_close = t[1].start == t[0].start + 1, ends_close = t[2].start == t[1].start + 1;
    if (starts_close == ends_close)
        return false;
    char *odd = starts_close ? t[2].start : t[0].start;
    char *place = starts_close ? t[1].start + 1 : t[1].start - 1;
    if (!strchr(" \t\r\n", *place))
        return false;
    char mark = *odd;
    *odd = *place;
    *place = mark;
    return true;
}

bool kb_cuda_join_launches(char *text)
{
    size_t count = 0;
    kb_token *tokens = kb_tokens_of(text, &count);
    bool is_open = false, has_changed = false;
    for (size_t i = 1; i < count; i++) {
        const kb_token *t = &tokens[i];
        bool opens = are_three(t, "<") && !kb_token_is(t - 1, "operator");
        if (!opens && !(is_open && are_three(t, ">") && !kb_token_is(t + 3, ">")))
            continue;
        has_changed |= join_three(t);
        is_open = opens;
        i += 2;
    }
    free(tokens);
    return has_changed;
}
