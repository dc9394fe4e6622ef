/* Errors that only mean that we lack something which nvcc and its headers have. */
#include <fnmatch.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>

#include "core/core.h"
#include "sim/frontend/clang/clang.h"

/* A source can make a message as long as it likes, and matching takes more than linear time. */
enum { MAX_MESSAGE = 1024, MAX_NAMES = 64 };

#define UNKNOWN_NAME                                                                               \
    "undeclared identifier|unknown type name|no (member|template|type|namespace) named|"           \
    "expected namespace name|incomplete type|undefined template"

static const struct {
    const char *pattern; /* its first group, if it has one, ends the sentence */
    const char *what;
} lacks[] = {
    {"'((omp|windows|conio|mpi|GL/\\w+|helper_\\w+|npp\\w*|nvml)\\.h|(thrust|cub|cuda|nv|crt|nvtx3|"
     "cooperative_groups)/[^']*)' file not found",
     "the header "},
    {"reference to __global__ function ('\\w+') in __(global|device)__ function",
     "launches from a kernel, here of "},
    {"no member named ('\\w+' in 'cooperative_groups::[^']*')$", "the member "},
    {"named ('\\w+' in (namespace )?'cuda(::[^']*)?')", "all of libcu++: "},
    {"cannot jump from switch",
     "a case that follows a variable's initialiser; put braces round it"},
    {"; must be positive|loop to follow '#pragma", "this #pragma, which nvcc ignores; remove it"},
    {"function ('\\w+') cannot overload __", "two sets of qualifiers for the function "},
    {"variable-sized object may not be init", "an initialiser for an array of variable length"},
    {"ordered comparison between pointer and zero", "comparing a pointer with 0 by < or >"},
    {"incompatible operand types \\('const kb_", "a choice between two whole indices; pick .x"},
    {"__shared__ variable ('\\w+') cannot be 'extern'", "a size for the extern __shared__ "},
    {"constraint '.*' in asm|in inline assembly", "inline assembly"},
    {"kb_cuda_site", "a pointer to this function of the CUDA runtime"},
    {"_Float16 is not supported|__float128 is not supported|__bf16 is not", "this type"},
};

/* `group` may be NULL. */
static bool matches(const char *pattern, const char *text, kb_phrase *group)
{
    regex_t compiled;
    regmatch_t found[2];
    if (regcomp(&compiled, pattern, REG_EXTENDED) != 0)
        return false;
    bool is_found = regexec(&compiled, text, KB_COUNT(found), found, 0) == 0;
    regfree(&compiled);
    if (is_found && group)
        *group = kb_say("%.*s", (int)(found[1].rm_eo - found[1].rm_so),
                        text + KB_MAX(found[1].rm_so, 0));
    return is_found;
}

static bool is_listed(const word_list *patterns, const char *prefix, const kb_token *name)
{
    kb_phrase whole = kb_say("%s%.*s", prefix, (int)name->length, name->start);
    for (size_t i = 0; i < patterns->count; i++)
        if (fnmatch(patterns->words[i], whole.text, 0) == 0)
            return true;
    return false;
}

static word_list read_lacking_names(const clang_job *job)
{
    char *path = kb_format("%s/lang/cuda/unsupported_names.txt", job->home), *rest = NULL;
    kb_text text = {0};
    word_list names = {0};
    if (kb_read_file(path, KB_MAX_SOURCE_SIZE, &text) == KB_OK)
        for (char *line = strtok_r(text.data, "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest))
            words_add_split(&names, *line == '#' ? "" : line);
    kb_text_free(&text);
    free(path);
    return names;
}

/* Some of the toolkit's names, such as group_size, are also what anyone might call a variable. */
static bool may_be_a_variable(const kb_log_entry *error, const kb_token *name)
{
    kb_phrase word = kb_say("%.*s", (int)name->length, name->start);
    return matches("^[a-z][a-z_]*$", word.text, NULL) && !strstr(error->message, "namespace") &&
           !matches(kb_say("\\<%s( *[(<]|::| +\\w)", word.text).text, error->quoted, NULL);
}

/* The name that the message is about, if it is about one. Otherwise any in the line, since an
 * unknown macro or template shows as an error of syntax. */
static bool names_what_we_lack(const clang_job *job, const char *message, kb_phrase *name)
{
    const kb_log_entry *error = job->error;
    kb_phrase unknown;
    bool is_named = matches("(identifier|type name|named) '", message, NULL) &&
                    matches("^[^']*'(\\w+)'", message, &unknown);
    bool is_member = matches("member named '\\w+' in '(struct )?cuda", message, NULL);
    char *text = kb_format("%.*s", MAX_MESSAGE, is_named ? unknown.text : error->quoted);
    word_list names = read_lacking_names(job);
    size_t count = 0;
    kb_token *tokens = kb_tokens_of(text, &count);
    bool is_found = false;
    for (size_t i = 0; i < KB_MIN(count, MAX_NAMES) && !is_found; i++) {
        is_found = kb_token_is_name(&tokens[i]) &&
                   (is_member || !may_be_a_variable(error, tokens + i)) &&
                   is_listed(&names, is_member ? "." : "", tokens + i);
        *name = kb_say("%s%.*s", is_member ? "the member " : "", (int)tokens[i].length,
                       tokens[i].start);
    }
    free(tokens);
    words_free(&names);
    free(text);
    return is_found;
}

/* We have no list of such a header's names. A slip of a name that clang knows is not one. */
static bool may_be_of_lacking_header(const char *message)
{
    return matches(UNKNOWN_NAME, message, NULL) &&
           (!strstr(message, "did you mean") ||
            matches("^[^']*'(_|cu|CU|nv|NV|make_|h2?[a-z]+[0-9]*'|thrust|std|wmma)", message,
                    NULL));
}

/* Without an initialiser, it is the type's constructor that clang objects to. */
static bool is_shared_with_constructor(const kb_log_entry *error)
{
    const char *name = error->quoted + KB_MIN(error->caret, strlen(error->quoted));
    return strstr(error->message, "initialization is not supported for __shared__") &&
           !strchr("={(", name[strcspn(name, "={(;")]);
}

bool is_our_lack(const clang_job *job, const char *lacking_header, kb_phrase *what)
{
    char message[MAX_MESSAGE];
    snprintf(message, sizeof message, "%s", job->error->message);
    const char *prefix = NULL;
    kb_phrase rest = {""};
    /* The mark is our headers' word, not the source's. */
    if (matches(KB_UNSUPPORTED_MARK "([^\"']*)", message, &rest))
        prefix = strstr(job->sources[0].text.data, KB_UNSUPPORTED_MARK) ? NULL : "";
    else if (job->request->task == CLANG_OPENCL)
        return false;
    for (size_t i = 0; i < KB_COUNT(lacks) && !prefix; i++)
        if (matches(lacks[i].pattern, message, &rest))
            prefix = lacks[i].what;
    if (!prefix && is_shared_with_constructor(job->error))
        prefix = "this __shared__ variable, whose type has a constructor";
    if (!prefix && lacking_header && may_be_of_lacking_header(message)) {
        prefix = "the header ";
        rest = kb_say("%s", lacking_header);
    }
    if (!prefix && names_what_we_lack(job, message, &rest))
        prefix = "";
    if (prefix)
        *what = kb_say("the simulator does not support %s%s", prefix, rest.text);
    return prefix != NULL;
}
