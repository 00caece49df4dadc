/* Times a move through the shared C library. That includes the Rust call, so it bounds what C adds. */
#include <minewire.h>
#include <stdio.h>
#include <time.h>

#define CALLS 2000000

int main(void) {
    minewire_engine *engine = minewire_new();
    minewire_reply(engine, "new expert 1 start=0,0");
    clock_t start = clock();
    for (int call = 0; call < CALLS; call++) minewire_reply(engine, "reveal 0 0");
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("A move with an expert board in its reply, from C: %.2f us\n", 1e6 * seconds / CALLS);
    minewire_free(engine);
    return 0;
}
