#include <stdio.h>

#include "core/internal.h"

kb_phrase kb_buffer_name(const kb_buffer *buffer)
{
    if (buffer->label[0])
        return kb_say("buffer \"%s\"", buffer->label);
    return kb_say("the %zu-byte buffer", buffer->size);
}
