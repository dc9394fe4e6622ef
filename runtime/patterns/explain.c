/* Turns a compiler's complaint about generated source into one about the user's expression. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "patterns/recipe.h"

static const char error_tag[] = "error: ";

/* The field that a line like "<map>:1:5: error: ..." names, or else KB_FIELDS. */
static kb_field blamed_field(const char *line)
{
    int field = 0;
    for (; field < KB_FIELDS; field++) {
        size_t length = strlen(kb_field_names[field]);
        if (line[0] == '<' && strncmp(line + 1, kb_field_names[field], length) == 0 &&
            strncmp(line + 1 + length, ">:", 2) == 0)
            break;
    }
    return (kb_field)field;
}

/* NVRTC gives no column, but quotes the line, indented by two, over a caret. 0 if it has none. */
static size_t column_of_caret(const char *error)
{
    const char *quoted = strchr(error, '\n');
    const char *under = quoted ? strchr(quoted + 1, '\n') : NULL;
    size_t indent = under ? strspn(under + 1, " \t") : 0;
    return indent >= 2 && under[1 + indent] == '^' ? indent - 1 : 0;
}

/* Quotes a line of the text. Past the last, where the generated code closes it, that is its end. */
static void quote(kb_text *message, const char *text, size_t line, size_t column)
{
    for (; line > 1 && strchr(text, '\n'); line--)
        text = strchr(text, '\n') + 1;
    size_t length = strcspn(text, "\n");
    kb_text_printf(message, "\n    %.*s", (int)length, text);
    if (line > 1)
        column = length + 1;
    if (column == 0 || column > length + 1)
        return;
    kb_text_printf(message, "\n    ");
    for (size_t i = 0; i + 1 < column; i++)
        kb_text_append(message, text[i] == '\t' ? "\t" : " ", 1);
    kb_text_printf(message, "^");
}

kb_status kb_explain_build(const kb_recipe *recipe)
{
    const char *log = kb_last_error();
    const char *error = strstr(log, error_tag);
    const char *place = error ? memrchr(log, '\n', (size_t)(error - log)) : NULL;
    place = place ? place + 1 : log;
    kb_field field = error ? blamed_field(place) : KB_FIELDS;
    if (field == KB_FIELDS || !recipe->fields[field])
        return kb_fail(KB_BUILD_FAILED,
                       "kb_%s: the generated source does not compile; check that each expression "
                       "closes its brackets, or set .source to see it.\n%s",
                       recipe->name, log);

    char *rest = NULL;
    size_t line = strtoul(strchr(place, ':') + 1, &rest, 10);
    size_t column =
        rest[0] == ':' && rest[1] != ' ' ? strtoul(rest + 1, NULL, 10) : column_of_caret(error);
    const char *complaint = error + strlen(error_tag);
    kb_text message = {0};
    kb_text_printf(&message, "kb_%s: .%s does not compile: %.*s", recipe->name,
                   kb_field_names[field], (int)strcspn(complaint, "\n"), complaint);
    if (field == KB_FIELD_PARAMETERS) /* these were rewritten, so positions in them mean nothing */
        kb_text_printf(&message, "\n    %s", recipe->fields[field]);
    else
        quote(&message, recipe->fields[field], line, column);
    kb_fail(KB_BUILD_FAILED, "%s", message.data);
    kb_text_free(&message);
    return KB_BUILD_FAILED;
}
