#include "judge/execute/wire.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

bool wire_send_text(int socket, const char *text)
{
    size_t size = strnlen(text, WIRE_MAX_TEXT);
    return kb_send(socket, &size, sizeof size) && kb_send(socket, text, size);
}

bool wire_receive_text(int socket, kb_text *text)
{
    size_t size = 0;
    if (!kb_receive(socket, &size, sizeof size) || size > WIRE_MAX_TEXT)
        return false;
    char *bytes = kb_alloc(size + 1, 1);
    bool received = kb_receive(socket, bytes, size);
    kb_text_append(text, bytes, strlen(bytes));
    free(bytes);
    return received;
}
