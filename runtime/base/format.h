#ifndef KB_BASE_FORMAT_H
#define KB_BASE_FORMAT_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* In a function like printf: formats its arguments into a malloc'd string. */
#define FORMAT_ARGUMENTS(destination, format)                                                      \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        if (vasprintf(&(destination), format, arguments) < 0)                                      \
            abort();                                                                               \
        va_end(arguments);                                                                         \
    } while (0)

#endif
