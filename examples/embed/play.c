/* Plays one game by following the engine's hints. docs/embedding.md says how to build it. */
#include <minewire.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    minewire_engine *engine = minewire_new();
    const char *state = minewire_reply(engine, "new beginner 42 noguess=on start=4,4");
    while (strstr(state, "\"status\":\"playing\"")) {
        /* A real program would use a JSON library here. */
        int x, y;
        const char *hint = minewire_reply(engine, "hint");
        if (sscanf(hint, "{\"ok\":true,\"type\":\"hint\",\"x\":%d,\"y\":%d", &x, &y) != 2) break;

        char command[40];
        snprintf(command, sizeof command, "reveal %d %d", x, y);
        state = minewire_reply(engine, command);
        puts(state);
    }
    minewire_free(engine);
    return 0;
}
