/* A console Minesweeper for the tests of `check --console`.
   Its arguments are a seed, and then words that choose its style or give it a bug. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **words;
static int rows = 9, columns = 9, mines = 10, opened;
static int mine[40][40], is_open[40][40];

static int has(const char *word) {
    for (char **at = words; *at; at++)
        if (!strcmp(*at, word)) return 1;
    return 0;
}

/* The Chinese text is in GBK. */
static void say(const char *english, const char *chinese) {
    fputs(has("gbk") ? chinese : english, stdout);
}

static int on_board(int r, int c) { return r >= 1 && r <= rows && c >= 1 && c <= columns; }

static int number(int r, int c) {
    int count = 0;
    for (int i = r - 1; i <= r + 1; i++)
        for (int j = c - 1; j <= c + 1; j++)
            count += i >= 0 && j >= 0 && mine[i][j];
    return count - (has("wrong-numbers") && mine[r + 1][c + 1]);
}

static void print_board(int shows_mines) {
    int cut = has("row-not-printed"), base = has("from-0");
    if (has("clear")) printf("\033[H\033[2J");
    if (!has("no-labels")) {
        printf("  ");
        for (int c = 1; c <= columns - cut; c++) printf(has("frame") ? "%4d" : "%3d", c - base);
        printf("\n");
    }
    for (int r = 1; r <= rows - cut; r++) {
        if (!has("no-labels")) printf("%2d", r - base);
        for (int c = 1; c <= columns - cut; c++) {
            int shown = !is_open[r][c] ? '*' : number(r, c) || !has("cascade") ? '0' + number(r, c) : ' ';
            if (shows_mines) shown = !has("marks") ? '0' + mine[r][c] : mine[r][c] ? '@' : shown;
            if (has("colour")) printf("\033[3%dm", shown % 7 + 1);
            printf(has("frame") ? " | %c" : "  %c", shown);
        }
        printf(has("frame") ? " |\n" : "\n");
        for (int c = 0; has("frame") && c <= columns; c++) printf(c ? "---+%s" : "   +%s", c < columns ? "" : "\n");
    }
}

static void open_cell(int r, int c) {
    is_open[r][c] = 1;
    opened++;
    if (!has("cascade") || number(r, c)) return;
    for (int i = r - 1; i <= r + 1; i++)
        for (int j = c - 1; j <= c + 1; j++)
            if (on_board(i, j) && !is_open[i][j]) open_cell(i, j);
}

static void deal(void) {
    memset(mine, 0, sizeof mine);
    memset(is_open, 0, sizeof is_open);
    opened = 0;
    for (int placed = 0; placed < mines;) {
        int *cell = &mine[rand() % rows + 1][rand() % columns + 1];
        placed += !*cell || has("total-varies");
        *cell = 1;
    }
}

/* Returns whether the move is to open a cell. */
static int read_move(int *r, int *c) {
    int action = 1;
    if (has("actions")) {
        printf("1 opens, 2 flags: ");
        scanf("%d", &action);
    }
    say("Your move: ", "\xc7\xeb\xca\xe4\xc8\xeb\xd7\xf8\xb1\xea:>");
    if (has("word")) scanf(" dig");
    scanf(has("comma") ? "%d,%d" : "%d%d", has("x-first") ? c : r, has("x-first") ? r : c);
    *r += has("from-0");
    *c += has("from-0");
    return action == 1;
}

static void play(void) {
    deal();
    if (has("shows-mines")) print_board(1);
    print_board(0);
    while (opened < rows * columns - mines - 5 * has("ends-early") || has("never-wins")) {
        int r = -9, c = -9;
        if (!read_move(&r, &c)) continue;
        while (has("hangs") && opened > 30) {}
        while (has("floods") && opened > 30) puts("Again!");
        if (has("crashes") && !on_board(r, c) && r > 0) abort();
        int is_valid = on_board(r, c) || (has("takes-row-0") && r == 0 && c > 0);
        if (!is_valid || (has("refuses-last-row") && r == rows)) {
            /* In Chinese, this line has a character in the place of each cell. */
            if (!has("silent")) say("That is off the board.\n", "  \xd7\xf8 \xb1\xea \xb7\xc7 \xb7\xa8 \xc7\xeb \xd6\xd8 \xd0\xc2 \xca\xe4 \xc8\xeb\n");
            if (has("silent") || has("redraws")) print_board(0);
        } else if (is_open[r][c] && !has("repeat-wins")) {
            if (!has("silent")) say("That is open already.\n", "\xd2\xd1\xc5\xc5\xb2\xe9\n");
        } else if (mine[r][c]) {
            say("Boom!\n", "\xd5\xa8\xcb\xc0\xc1\xcb\n");
            if (!has("hides-mines")) print_board(1);
            if (has("win-after-loss")) break;
            if (!has("mine-goes-on")) return;
        } else {
            open_cell(r, c);
            print_board(0);
        }
    }
    say("You win!\n", "\xb9\xa7\xcf\xb2\n");
}

int main(int count, char **arguments) {
    words = arguments;
    srand(count > 1 ? atoi(arguments[1]) : 0);
    if (has("wide")) rows = 8, columns = 12;
    for (int choice = 1; choice;) {
        if (!has("no-menu")) {
            printf("***************\n*** 1. play ***\n*** 0. exit ***\n***************\nChoose: ");
            scanf("%d", &choice);
        }
        if (choice == 1) play();
        if (has("no-menu")) break;
    }
}
