/* Prints the seconds that one round of some commands takes through the shared C library.
   Usage: c_call ROUNDS LINE... Standard input has the lines that set the game up. */
#include <minewire.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int count, char **words) {
    minewire_engine *engine = minewire_new();
    char line[256];
    while (fgets(line, sizeof line, stdin)) minewire_reply(engine, line);
    int rounds = atoi(words[1]);
    clock_t start = clock();
    for (int round = 0; round < rounds; round++)
        for (int at = 2; at < count; at++) minewire_reply(engine, words[at]);
    printf("%g\n", (double)(clock() - start) / CLOCKS_PER_SEC / rounds);
    minewire_free(engine);
    return 0;
}
