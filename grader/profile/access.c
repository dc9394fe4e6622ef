/* One warp's request, as a grid of 4-byte words. A row of 32 is one line of global memory, or one
 * word from each bank of local memory. */
#include <stdlib.h>

#include "base/base.h"
#include "profile/figures.h"
#include "sim/sim.h"

enum { COLUMNS = 32, SECTOR_COLUMNS = 8, MAX_WORDS = KB_WARP_LANES * COLUMNS };
enum { CELL_WIDTH = 19, CELL_HEIGHT = 15, LEFT = 92, TOP = 18 };

typedef struct {
    int64_t number; /* its address, over KB_COST_WORD */
    uint32_t lanes;
} word;

typedef struct {
    size_t count;
    word words[MAX_WORDS];
} word_list;

static int compare_words(const void *left, const void *right)
{
    const word *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

static void list_words(const kb_access_picture *picture, word_list *out)
{
    unsigned span = (KB_MIN(picture->size, KB_COST_LINE) + KB_COST_WORD - 1) / KB_COST_WORD;
    out->count = 0;
    for (unsigned lane = 0; lane < KB_WARP_LANES; lane++)
        for (unsigned i = 0; (picture->mask >> lane & 1) && i < span; i++) {
            int64_t number =
                (int64_t)((picture->base + (uint64_t)picture->offsets[lane]) / KB_COST_WORD + i);
            size_t at = 0;
            while (at < out->count && out->words[at].number != number)
                at++;
            if (at == out->count)
                out->words[out->count++] = (word){.number = number};
            out->words[at].lanes |= 1U << lane;
        }
    qsort(out->words, out->count, sizeof *out->words, compare_words);
}

static void draw_box(kb_text *out, const char *style, int column, int row, int columns)
{
    kb_text_printf(out, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", style,
                   LEFT + column * CELL_WIDTH, TOP + row * CELL_HEIGHT, columns * CELL_WIDTH - 1,
                   CELL_HEIGHT - 1);
}

static void draw_word(kb_text *out, const word *touched, const char *style, int row)
{
    int column = (int)(touched->number % COLUMNS);
    bool is_shared = touched->lanes & (touched->lanes - 1);
    kb_text_printf(out, "<g><title>%s", is_shared ? "lanes" : "lane");
    for (unsigned lane = 0; lane < KB_WARP_LANES; lane++)
        if (touched->lanes >> lane & 1)
            kb_text_printf(out, " %u", lane);
    kb_text_printf(out, "</title>");
    draw_box(out, style, column, row, 1);
    kb_text_printf(out, "<text class=\"lane\" x=\"%d\" y=\"%d\">%d%s</text></g>\n",
                   LEFT + column * CELL_WIDTH + CELL_WIDTH / 2, TOP + (row + 1) * CELL_HEIGHT - 5,
                   __builtin_ctz(touched->lanes), is_shared ? "+" : "");
}

static void begin_label(kb_text *out, int row)
{
    kb_text_printf(out, "<text class=\"end\" x=\"%d\" y=\"%d\">", LEFT - 6,
                   TOP + (row + 1) * CELL_HEIGHT - 4);
}

/* This and the next give how many rows they drew. */
static int draw_lines(kb_text *out, const kb_access_picture *picture, const word_list *list)
{
    int row = -1;
    for (int sector = 0; sector < COLUMNS / SECTOR_COLUMNS; sector++)
        kb_text_printf(out, "<text class=\"middle\" x=\"%d\" y=\"%d\">sector %d</text>",
                       LEFT + (2 * sector + 1) * SECTOR_COLUMNS * CELL_WIDTH / 2, TOP - 6, sector);
    for (size_t i = 0; i < list->count; i++) {
        int64_t number = list->words[i].number, before = i ? list->words[i - 1].number : 0;
        if (i == 0 || number / COLUMNS != before / COLUMNS) {
            begin_label(out, ++row);
            kb_text_printf(out, "%lld</text>",
                           (long long)(number / COLUMNS * KB_COST_LINE - (int64_t)picture->base));
            for (int column = 0; column < COLUMNS; column += SECTOR_COLUMNS)
                draw_box(out, "idle", column, row, SECTOR_COLUMNS);
        }
        if (i == 0 || number / SECTOR_COLUMNS != before / SECTOR_COLUMNS)
            draw_box(out, "moved", (int)(number % COLUMNS) / SECTOR_COLUMNS * SECTOR_COLUMNS, row,
                     SECTOR_COLUMNS);
        draw_word(out, &list->words[i], "used", row);
    }
    kb_text_printf(out, "<text class=\"end\" x=\"%d\" y=\"%d\">byte</text>", LEFT - 6, TOP - 6);
    return row + 1;
}

static int draw_banks(kb_text *out, const word_list *list)
{
    int depths[COLUMNS] = {0}, rows = 0;
    int fewest = (int)(list->count + COLUMNS - 1) / COLUMNS;
    kb_text_printf(out, "<text class=\"end\" x=\"%d\" y=\"%d\">bank</text>", LEFT - 6, TOP - 6);
    for (int bank = 0; bank < COLUMNS; bank++)
        kb_text_printf(out, "<text class=\"middle small\" x=\"%d\" y=\"%d\">%d</text>",
                       LEFT + bank * CELL_WIDTH + CELL_WIDTH / 2, TOP - 6, bank);
    for (size_t i = 0; i < list->count; i++) {
        int row = depths[list->words[i].number % COLUMNS]++;
        if (row == rows) {
            begin_label(out, rows++);
            kb_text_printf(out, "pass %d</text>", rows);
            for (int bank = 0; bank < COLUMNS; bank++)
                draw_box(out, "idle", bank, row, 1);
        }
        draw_word(out, &list->words[i], row < fewest ? "used" : "conflict", row);
    }
    return rows;
}

void figure_access(kb_text *out, const kb_access_picture *picture)
{
    word_list list;
    list_words(picture, &list);
    kb_text body = {0};
    int rows = picture->is_local ? draw_banks(&body, &list) : draw_lines(&body, picture, &list);
    int width = LEFT + COLUMNS * CELL_WIDTH;
    kb_text_printf(
        out,
        "<svg viewBox=\"0 0 %d %d\" width=\"%d\" role=\"img\" aria-label=\"The %s that a "
        "warp touches\">\n%s</svg>",
        width, TOP + rows * CELL_HEIGHT, width, picture->is_local ? "banks" : "addresses",
        kb_text_string(&body));
    kb_text_free(&body);
}
