/* Turns a compiler's complaint about generated source into one about the user's expression. */
#include <string.h>

#include "base/base.h"
#include "diagnostic/diagnostic.h"
#include "patterns/recipe.h"

/* The field that a file name like "<map>" stands for, or else KB_FIELDS. */
static kb_field field_named(const char *file)
{
    int field = 0;
    while (field < KB_FIELDS && strcmp(file, kb_say("<%s>", kb_field_names[field]).text) != 0)
        field++;
    return (kb_field)field;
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

static void explain_field(const kb_recipe *recipe, kb_field field, const kb_log_entry *error)
{
    /* NVRTC gives no column, but a caret under the line, which it indents by two. */
    size_t column = error->column ? error->column : KB_MAX(error->caret, 2) - 2;
    kb_text message = {0};
    kb_text_printf(&message, "kb_%s: .%s does not compile: %s", recipe->name, kb_field_names[field],
                   error->message);
    if (field == KB_FIELD_PARAMETERS) /* these were rewritten, so positions in them mean nothing */
        kb_text_printf(&message, "\n    %s", recipe->fields[field]);
    else
        quote(&message, recipe->fields[field], error->line, column);
    kb_fail(KB_BUILD_FAILED, "%s", message.data);
    kb_text_free(&message);
}

kb_status kb_explain_build(const kb_recipe *recipe)
{
    kb_log log = kb_log_parse(kb_last_error());
    const kb_log_entry *error = kb_log_first(&log, KB_LOG_ERROR);
    kb_field field = error ? field_named(error->file) : KB_FIELDS;
    if (field != KB_FIELDS && recipe->fields[field])
        explain_field(recipe, field, error);
    else
        kb_fail(KB_BUILD_FAILED,
                "kb_%s: the generated source does not compile; check that each expression "
                "closes its brackets, or set .source to see it.\n%s",
                recipe->name, kb_last_error());
    kb_log_free(&log);
    return KB_BUILD_FAILED;
}
