/* One pass. Each tile posts its total on a board as soon as it can, looks back along the board for
 * the sum of the earlier tiles, and then posts its prefix: the sum up to its own end. */
#define GROUP 256
#define ITEMS 43 /* for each thread; odd, so that the threads' runs start in different banks */
#define TILE (GROUP * ITEMS)
#define WINDOW 128 /* how far back a block looks */

/* A word of the board holds a state and a value, so that the two arrive together. */
typedef unsigned long long word;
enum { NOTHING, TOTAL, PREFIX };

__device__ void post(word *place, int state, int value)
{
    atomicExch(place, (word)state << 32 | (unsigned)value);
}

typedef struct {
    int nearest; /* how far back the nearest prefix is; it starts as WINDOW */
    int before;  /* starts as 0 */
} lookout;

/* The sum of all the earlier tiles: the nearest prefix, and the totals after it. */
__device__ int look_back(word *board, int tile, lookout *look)
{
    int me = threadIdx.x;
    for (;;) {
        word seen = me == tile ? (word)PREFIX << 32 : 0; /* before tile 0, the sum is 0 */
        while (me < min(tile, WINDOW) && seen == 0)
            seen = atomicAdd(&board[tile - 1 - me], 0);
        if (seen >> 32 == PREFIX)
            atomicMin(&look->nearest, me);
        __syncthreads(); /* the window is read */
        bool is_found = look->nearest < WINDOW;
        if (is_found && me <= look->nearest)
            atomicAdd(&look->before, (int)seen);
        __syncthreads(); /* and added up, or else about to be read again */
        if (is_found)
            return look->before;
    }
}

__global__ void __launch_bounds__(GROUP, 4)
    scan_open(const int *__restrict__ x, int *__restrict__ y, int n, word *tickets)
{
    __shared__ int values[TILE], runs[2][GROUP], ticket;
    __shared__ lookout look;
    word *board = tickets + 1;
    int me = threadIdx.x;

    /* With tickets, a block waits only for blocks that have already started. */
    if (me == 0) {
        ticket = (int)atomicAdd(tickets, 1);
        look.nearest = WINDOW;
        look.before = 0;
    }
    __syncthreads(); /* the ticket is drawn */
    int first = ticket * TILE + me;
#pragma unroll
    for (int at = 0; at < TILE; at += GROUP)
        values[at + me] = first + at < n ? x[first + at] : 0;
    __syncthreads(); /* the tile is loaded */

    /* Each thread adds up a run of neighbours, and doubling scans the runs. */
    int run = 0;
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        run += values[me * ITEMS + i];
    int sum = run;
#pragma unroll
    for (int round = 0; round < 8; round++) {
        runs[round % 2][me] = sum;
        __syncthreads(); /* this round's sums are written */
        if (me >= 1 << round)
            sum += runs[round % 2][me - (1 << round)];
    }

    if (me == GROUP - 1)
        post(&board[ticket], TOTAL, sum);
    sum += look_back(board, ticket, &look);
    if (me == GROUP - 1)
        post(&board[ticket], PREFIX, sum);

    sum -= run;
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        values[me * ITEMS + i] = sum += values[me * ITEMS + i];
    __syncthreads(); /* every run is scanned */
#pragma unroll
    for (int at = 0; at < TILE; at += GROUP)
        if (first + at < n)
            y[first + at] = values[at + me];
}
