/* The line of host code whose call this thread is carrying out. */
#ifndef KB_CORE_SITE_H
#define KB_CORE_SITE_H

typedef struct {
    char file[64]; /* without its folders */
    unsigned line; /* 0 if unknown */
} kb_site;

kb_site kb_current_site(void);

#endif
