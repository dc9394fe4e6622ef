/* A program's text on its way to a compiler, and the words for what can go wrong there. */
#include <ctype.h>
#include <string.h>

#include "base/base.h"
#include "core/internal.h"

enum { MAX_DEFINE_LENGTH = 4096, MAX_LOG_LENGTH = 1 << 16 };

static kb_status check_text(const char *name, const char *bytes, size_t size)
{
    if (kb_is_word(bytes, KB_MIN(size, 2), "\xFF\xFE") ||
        kb_is_word(bytes, KB_MIN(size, 2), "\xFE\xFF"))
        return kb_fail(KB_BUILD_FAILED, "%s is saved as UTF-16; save it as UTF-8", name);
    size_t blanks = 0;
    size_t controls = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        bool blank = byte == ' ' || (byte >= '\t' && byte <= '\r');
        blanks += blank;
        controls += byte < ' ' && !blank;
    }
    if (blanks == size)
        return kb_fail(KB_BUILD_FAILED, "%s is empty; write the kernel in it, and save it", name);
    if (memchr(bytes, '\0', size) || controls > 1 + size / 32)
        return kb_fail(KB_BUILD_FAILED,
                       "%s is a binary file, not source code; give the kernel as plain text", name);
    return KB_OK;
}

kb_status kb_source_clean(const char *name, const char *bytes, size_t size, kb_text *out)
{
    if (size > KB_MAX_SOURCE_SIZE)
        return kb_fail(KB_BUILD_FAILED, "%s is too large: it has %zu bytes, and the limit is %d",
                       name, size, KB_MAX_SOURCE_SIZE);
    if (kb_is_word(bytes, KB_MIN(size, 3), "\xEF\xBB\xBF")) {
        bytes += 3;
        size -= 3;
    }
    KB_TRY(check_text(name, bytes, size));
    for (const char *end = bytes + size; bytes < end;) {
        const char *carriage_return = memchr(bytes, '\r', (size_t)(end - bytes));
        const char *stop = carriage_return ? carriage_return : end;
        kb_text_append(out, bytes, (size_t)(stop - bytes));
        if (!carriage_return)
            break;
        bytes = stop + 1;
        if (bytes == end || *bytes != '\n')
            kb_text_append(out, "\n", 1);
    }
    return KB_OK;
}

static bool is_define(const char *define)
{
    size_t name = 0;
    while (isalnum((unsigned char)define[name]) || define[name] == '_')
        name++;
    size_t length = strlen(define);
    return name > 0 && !isdigit((unsigned char)define[0]) && strchr("=(", define[name]) &&
           length <= MAX_DEFINE_LENGTH && !strpbrk(define, "\r\n") && define[length - 1] != '\\';
}

kb_status kb_check_defines(const char *name, const char *const *defines)
{
    for (size_t i = 0; defines[i]; i++)
        if (!is_define(defines[i]))
            return kb_fail(KB_INVALID,
                           "%s: .defines[%zu] is \"%.80s\"; write NAME or NAME=VALUE, with no -D, "
                           "on one line of at most %d bytes",
                           name, i, defines[i], MAX_DEFINE_LENGTH);
    return KB_OK;
}

void kb_source_name_lines(kb_text *text, const char *name)
{
    kb_text_printf(text, "#line 1 \"");
    for (const char *at = name; *at; at++) {
        if (*at == '"' || *at == '\\' || *at == '?')
            kb_text_append(text, "\\", 1);
        kb_text_append(text, (unsigned char)*at < ' ' ? "_" : at, 1);
    }
    kb_text_printf(text, "\"\n");
}

char *kb_source_expand(const kb_program *program, const kb_source *source)
{
    kb_text text = {0};
    kb_text_printf(&text, "#line 1 \"<defines>\"\n");
    for (const char *const *define = source->defines; *define; define++) {
        const char *equals = strchr(*define, '=');
        if (equals)
            kb_text_printf(&text, "#define %.*s %s\n", (int)(equals - *define), *define,
                           equals + 1);
        else
            kb_text_printf(&text, "#define %s 1\n", *define);
    }
    kb_source_name_lines(&text, program->name);
    kb_text_printf(&text, "%s\n", source->text);
    return kb_text_take(&text);
}

kb_status kb_fail_build(const kb_program *program, const char *log)
{
    size_t length = strlen(log);
    while (length > 0 && isspace((unsigned char)log[length - 1]))
        length--;
    return kb_fail(KB_BUILD_FAILED, "%s does not compile:\n%.*s%s", program->name,
                   (int)KB_MIN(length, MAX_LOG_LENGTH), log,
                   length > MAX_LOG_LENGTH ? "\n..." : "");
}

kb_status kb_fail_no_kernel(const kb_kernel *kernel, const char *names)
{
    const kb_program *program = kernel->program;
    if (*names)
        return kb_fail(KB_NOT_FOUND, "%s has no kernel \"%s\"; it has: %s", program->name,
                       kernel->name, names);
    return kb_fail(KB_NOT_FOUND,
                   "%s has no kernel \"%s\", nor any other; declare it as %s void %s(...)",
                   program->name, kernel->name,
                   program->language == KB_CUDA ? "__global__" : "__kernel", kernel->name);
}

kb_status kb_fail_parameter_count(const kb_kernel *kernel, size_t count)
{
    return kb_fail(
        KB_UNSUPPORTED,
        "kernel \"%s\" has %zu parameters, and the limit is %d; gather values in a struct",
        kernel->name, count, KB_MAX_ARGS);
}
