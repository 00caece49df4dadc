/* The tutorial's game behind the line protocol. It passes the suite's first level:
 *
 *     cc -o engine engine.c && minewire check --suite core --engine ./engine
 */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define SIDE 64
#define LINE (SIDE * (SIDE + 1) + 16)

static bool mine[SIDE][SIDE], is_open[SIDE][SIDE];
static int width, height, safe_left;
static enum { NO_GAME, READY, PLAYING, WON, LOST } status;

static bool is_on_board(int x, int y) {
    return x >= 0 && x < width && y >= 0 && y < height;
}

static int mines_around(int x, int y) {
    int count = 0;
    for (int j = y - 1; j <= y + 1; j++)
        for (int i = x - 1; i <= x + 1; i++)
            count += is_on_board(i, j) && mine[j][i];
    return count;
}

static void open_safe_cell(int x, int y) {
    if (!is_on_board(x, y) || is_open[y][x]) return;
    is_open[y][x] = true;
    safe_left--;
    if (mines_around(x, y) > 0) return;
    for (int j = y - 1; j <= y + 1; j++)
        for (int i = x - 1; i <= x + 1; i++)
            open_safe_cell(i, j);
}

/* Each command returns an error's code, or NULL if it succeeded. */

static const char *load(const char *rows) {
    int row = (int)strcspn(rows, "/"), length = (int)strlen(rows);
    if (row == 0 || (length + 1) % (row + 1) != 0) return "bad_argument";
    for (int i = 0; i < length; i++)
        if (!strchr(i % (row + 1) == row ? "/" : ".M*", rows[i])) return "bad_argument";
    if (row > SIDE || length >= SIDE * (row + 1)) return "limit_exceeded";
    if (!strchr(rows, '.')) return "too_many_mines";

    width = row;
    height = (length + 1) / (row + 1);
    safe_left = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            mine[y][x] = rows[y * (width + 1) + x] != '.';
            is_open[y][x] = false;
            safe_left += !mine[y][x];
        }
    status = READY;
    return NULL;
}

static const char *reveal(int x, int y) {
    if (status == NO_GAME) return "no_game";
    if (!is_on_board(x, y)) return "out_of_bounds";
    if (status == WON || status == LOST) return "game_over";
    if (mine[y][x]) {
        is_open[y][x] = true;
        status = LOST;
    } else {
        open_safe_cell(x, y);
        status = safe_left == 0 ? WON : PLAYING;
    }
    return NULL;
}

static const char *run(const char *command, const char *rest) {
    char rows[LINE], surplus;
    int x, y;
    if (strcmp(command, "load") == 0)
        return sscanf(rest, "%s %c", rows, &surplus) == 1 ? load(rows) : "bad_argument";
    if (strcmp(command, "reveal") == 0)
        return sscanf(rest, "%9d %9d %c", &x, &y, &surplus) == 2 ? reveal(x, y) : "bad_argument";
    if (strcmp(command, "show") == 0)
        return status == NO_GAME ? "no_game" : NULL;
    return "unknown_command";
}

static char symbol(int x, int y) {
    if (is_open[y][x]) return mine[y][x] ? 'X' : (char)('0' + mines_around(x, y));
    return mine[y][x] && status >= WON ? 'M' : '.';
}

static void print_state(void) {
    static const char *const names[] = {"", "ready", "playing", "won", "lost"};
    printf("{\"ok\":true,\"status\":\"%s\",\"board\":[", names[status]);
    for (int y = 0; y < height; y++) {
        printf(y == 0 ? "\"" : ",\"");
        for (int x = 0; x < width; x++) putchar(symbol(x, y));
        putchar('"');
    }
    puts("]}");
}

int main(void) {
    char line[LINE], command[LINE];
    while (fgets(line, sizeof line, stdin)) {
        int end;
        const char *error;
        if (!strchr(line, '\n') && !feof(stdin)) {
            for (int c = 0; c != '\n' && c != EOF;) c = getchar();
            error = "line_too_long";
        } else if (sscanf(line, "%s%n", command, &end) == 1) {
            error = run(command, line + end);
        } else {
            continue;
        }
        if (error) printf("{\"ok\":false,\"error\":\"%s\"}\n", error);
        else print_state();
        /* Whoever sent the command waits for this reply before sending the next. */
        fflush(stdout);
    }
}
