/* Compares all of a large output, a piece at a time, so that the judge never holds it.
 *
 * A spec may keep state in static variables, so the cores are used by processes, not threads. They
 * take turns on the device process's socket. */
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/base.h"
#include "judge/diagnose/checks.h"
#include "judge/diagnose/product.h"

enum { PIECE_BYTES = 1 << 20, FEWEST_PIECES = 16, MOST_PROCESSES = 8 };

typedef struct {
    pthread_mutex_t lock; /* of the socket too */
    size_t next;          /* the first element that nobody has taken */
    size_t stop;          /* the first that is wrong, or cannot be read; else NO_ELEMENT */
} shared_state;

typedef struct {
    const session *session;
    case_array *array;
    size_t piece; /* elements */
    void *got;    /* room for one. Under ASan, malloc() can deadlock in a forked process */
    product_check *product;
    shared_state *shared;
} comparison;

/* A process that dies with the lock fails the whole comparison, which need only come to an end. */
static void lock(shared_state *shared)
{
    if (pthread_mutex_lock(&shared->lock) == EOWNERDEAD) {
        shared->stop = 0;
        pthread_mutex_consistent(&shared->lock);
    }
}

/* Pieces are taken in order, so the stop is the same whichever process takes which. */
static void compare_pieces(const comparison *c)
{
    shared_state *shared = c->shared;
    size_t total = c->array->array.desc.count, size = kb_element_size(c->array->array.desc.type);
    void *got = c->got;
    lock(shared);
    while (shared->next < KB_MIN(total, shared->stop)) {
        size_t first = shared->next, count = KB_MIN(c->piece, total - first);
        shared->next += count;
        if (!session_try_read(c->session, c->array, first * size, count * size, got)) {
            shared->stop = first;
            break;
        }
        pthread_mutex_unlock(&shared->lock);
        size_t wrong = c->product ? product_find_wrong_element(c->product, first, count, got)
                                  : find_wrong_element(c->array, first, count, got);
        lock(shared);
        shared->stop = KB_MIN(shared->stop, wrong);
    }
    pthread_mutex_unlock(&shared->lock);
}

/* False if one of the other processes died. */
static bool compare_on_all_cores(const comparison *c)
{
    const spec_array_desc *desc = &c->array->array.desc;
    size_t wanted = KB_MIN(KB_MIN(kb_core_count(), MOST_PROCESSES), desc->count / c->piece);
    pid_t others[MOST_PROCESSES];
    size_t started = 0;
    /* Each would compute all of an .expect_all. */
    while (desc->expect && started + 1 < wanted && (others[started] = kb_fork(SIGKILL)) >= 0)
        if (others[started++] == 0) {
            compare_pieces(c);
            _exit(EXIT_SUCCESS);
        }
    compare_pieces(c);
    bool all_ended = true;
    while (started > 0)
        all_ended &= kb_process_wait(others[--started]) == 0;
    return all_ended;
}

static shared_state *share_state(void)
{
    shared_state *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return NULL;
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&shared->lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
    shared->stop = NO_ELEMENT;
    return shared;
}

static size_t piece_elements(const spec_array_desc *desc)
{
    size_t piece = KB_MIN(PIECE_BYTES / kb_element_size(desc->type), desc->count / FEWEST_PIECES);
    size_t row = desc->product.left ? desc->cols : 1;
    return KB_MAX(piece / row, 1) * row;
}

/* Reading the element again gives its value, or the reason why it cannot be had. */
static bool explain_stop(session *s, case_array *array, size_t index, decision *d)
{
    size_t size = kb_element_size(array->array.desc.type);
    buffer_pieces element = {0};
    if (session_read(s, array, index * size, size, &element, d) &&
        compare_element(array, index, element.items[0].bytes, d))
        decide_not_checked(d, "cannot compare the results: \"%s\" reads differently each time",
                           array->array.desc.name);
    buffer_pieces_free(&element);
    return false;
}

bool compare_in_pieces(session *s, case_array *array, uint64_t seed, decision *d)
{
    const spec_array_desc *desc = &array->array.desc;
    comparison c = {s, array, piece_elements(desc), .shared = share_state()};
    if (!c.shared)
        return decide_not_checked(d, "cannot compare the results: %s", strerror(errno));
    c.got = kb_alloc(c.piece, kb_element_size(desc->type));
    if (desc->product.left)
        c.product = product_check_create(array, seed);
    bool has_ended = compare_on_all_cores(&c);
    size_t stop = c.shared->stop;
    product_check_free(c.product);
    free(c.got);
    munmap(c.shared, sizeof *c.shared);
    if (!has_ended)
        return decide_not_checked(d, "a process that was comparing the results with spec.c died");
    return stop == NO_ELEMENT || explain_stop(s, array, stop, d);
}
