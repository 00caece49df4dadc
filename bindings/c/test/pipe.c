/* Answers the lines of standard input through the library, as the program would. A line that is only
 * a form feed starts a new engine. It runs on a small stack, as a thread in a mobile app does. */
#include <assert.h>
#include <minewire.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *serve(void *unused) {
    minewire_engine *engine = minewire_new();
    assert(minewire_reply(NULL, "hello") == NULL && minewire_reply(engine, NULL) == NULL);
    minewire_free(NULL);
    /* A reply may be the next line, and a line may hold a line feed. */
    assert(strstr(minewire_reply(engine, minewire_reply(engine, "hello")), "\"ok\":false"));
    assert(strstr(minewire_reply(engine, "new beginner\nshow"), "\"ok\":false"));

    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        if (strcmp(line, "\f\n") == 0) {
            minewire_free(engine);
            engine = minewire_new();
        } else {
            const char *reply = minewire_reply(engine, line);
            if (reply) puts(reply);
        }
    }
    free(line);
    minewire_free(engine);
    return unused;
}

int main(void) {
    pthread_attr_t small;
    pthread_t thread;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 512 << 10);
    return pthread_create(&thread, &small, serve, NULL) || pthread_join(thread, NULL);
}
