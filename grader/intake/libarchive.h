/* libarchive, loaded when the first archive is met: it brings a dozen libraries with it, which
 * every check would otherwise have to find and wait for. */
#ifndef GRADER_INTAKE_LIBARCHIVE_H
#define GRADER_INTAKE_LIBARCHIVE_H

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "kb.h"

/* clang-format off */
#define LIBARCHIVE_FUNCTIONS(X)                                                                    \
    X(error_string) X(format) X(filter_count)                                                      \
    X(read_new) X(read_free) X(read_open_fd) X(read_next_header) X(read_data)                      \
    X(read_support_format_zip) X(read_support_format_tar) X(read_support_format_7zip)              \
    X(read_support_filter_gzip) X(read_support_filter_bzip2) X(read_support_filter_xz)             \
    X(read_support_filter_zstd)                                                                    \
    X(write_new) X(write_free) X(write_close) X(write_open) X(write_header) X(write_data)          \
    X(write_set_format_filter_by_ext) X(write_set_bytes_in_last_block)                             \
    X(entry_new) X(entry_free) X(entry_pathname) X(entry_update_pathname_utf8) X(entry_filetype)   \
    X(entry_hardlink) X(entry_size) X(entry_mtime) X(entry_is_encrypted) X(entry_set_pathname)     \
    X(entry_set_mode) X(entry_set_size) X(entry_set_mtime)
/* clang-format on */

/* archive_read_new() is libarchive.read_new(), and so on. */
#define LIBARCHIVE_POINTER(name) __typeof__(archive_##name) *name; /* NOLINT */
extern struct libarchive_api {
    __typeof__(archive_errno) *errno_of; /* errno is a macro */
    LIBARCHIVE_FUNCTIONS(LIBARCHIVE_POINTER)
} libarchive;

/* Loads it, and until libarchive_end() gives this thread a UTF-8 locale, which is how libarchive
 * is told the encoding that names should have. KB_UNSUPPORTED if it is not installed. */
kb_status libarchive_begin(locale_t *previous);
void libarchive_end(locale_t previous);

/* Never NULL. */
const char *libarchive_error(struct archive *archive);

#endif
