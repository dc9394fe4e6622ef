#include "intake/libarchive.h"

#include <pthread.h>

#include "base/base.h"

struct libarchive_api libarchive;
static char *load_failure;
static locale_t utf8_locale;

static void load(void)
{
#define SYMBOL(name) {"archive_" #name, &libarchive.name},
    const kb_symbol symbols[] = {{"archive_errno", &libarchive.errno_of},
                                 LIBARCHIVE_FUNCTIONS(SYMBOL)};
    load_failure = kb_library_load("libarchive.so.13", symbols, KB_COUNT(symbols));
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!utf8_locale)
        utf8_locale = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", NULL);
}

kb_status libarchive_begin(locale_t *previous)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (load_failure)
        return kb_fail(KB_UNSUPPORTED,
                       "archives need libarchive (%s); on Debian or Ubuntu: sudo apt-get install "
                       "libarchive13",
                       load_failure);
    *previous = uselocale(utf8_locale);
    return KB_OK;
}

void libarchive_end(locale_t previous)
{
    uselocale(previous);
}

const char *libarchive_error(struct archive *archive)
{
    const char *message = libarchive.error_string(archive);
    return message ? message : "its data is damaged";
}
