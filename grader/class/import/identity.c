#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/import/import.h"

identity identity_of(const char *name, const char *id, const char *email)
{
    return (identity){kb_strdup(name), kb_strdup(id), kb_strdup(email)};
}

void identity_free(identity *who)
{
    free(who->name);
    free(who->id);
    free(who->email);
}

static bool id_adds_something(const identity *who)
{
    return *who->id && strcmp(who->id, who->name) != 0;
}

char *identity_label(const identity *who)
{
    return id_adds_something(who) ? kb_format("%s (%s)", who->name, who->id) : kb_strdup(who->name);
}

static void append_for_file(kb_text *out, const char *text, size_t most)
{
    char *safe = kb_safe_line(text, strlen(text));
    size_t length = KB_MIN(strlen(safe), most);
    while ((safe[length] & 0xc0) == 0x80)
        length--;
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)safe[i];
        bool is_kept = c >= 0x80 || isalnum(c) || (out->length > 0 && strchr("-.@", c));
        kb_text_append(out, is_kept ? &safe[i] : "_", 1);
    }
    free(safe);
}

char *identity_file_name(const identity *who, name_test *is_taken, const void *context)
{
    kb_text name = {0};
    append_for_file(&name, *who->name ? who->name : "student", 80);
    if (id_adds_something(who)) {
        kb_text_append(&name, "-", 1);
        append_for_file(&name, who->id, 60);
    }
    size_t plain = name.length;
    for (unsigned number = 2; is_taken(name.data, context); number++) {
        name.length = plain;
        kb_text_printf(&name, "~%u", number);
    }
    char *exact = kb_strdup(name.data);
    kb_text_free(&name);
    return exact;
}

char *fold_name(const char *name)
{
    static const char from_c0[] =
        "aaaaaaaceeeeiiiidnoooooxouuuuytsaaaaaaaceeeeiiiidnooooo-ouuuuyty";
    kb_text folded = {0};
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        bool is_pair = (c[1] & 0xc0) == 0x80;
        if (is_pair && *c == 0xc3)
            kb_text_append(&folded, &from_c0[*++c - 0x80], 1);
        else if (is_pair && (*c == 0xc2 || *c == 0xcc)) /* signs, and accents on their own */
            c++;
        else if (*c >= 0x80 || isalnum(*c))
            kb_text_printf(&folded, "%c", tolower(*c));
    }
    return kb_text_take(&folded);
}

bool is_all_digits(const char *text)
{
    return *text && !text[strspn(text, DIGITS)];
}

/* The digits that matter in "0042" or "42.0"; 0 if it is not such a number. */
static size_t significant_digits(const char **text)
{
    *text += strspn(*text, "0");
    size_t digits = strspn(*text, DIGITS);
    const char *rest = *text + digits;
    rest += *rest == '.' || *rest == ',' ? 1 + strspn(rest + 1, "0") : 0;
    return *rest ? 0 : digits;
}

bool is_same_id(const char *a, const char *b)
{
    if (*a && strcasecmp(a, b) == 0)
        return true;
    size_t digits = significant_digits(&a);
    return digits > 0 && significant_digits(&b) == digits && strncmp(a, b, digits) == 0;
}
