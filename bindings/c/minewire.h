/* minewire, a Minesweeper engine. You send it a command as a line of text, and it answers in JSON.
 * protocol.md describes the commands.
 *
 * Engines share nothing, so different threads may use different engines at the same time. One engine
 * may move between threads, but only one call on it may run at a time.
 */
#ifndef MINEWIRE_H
#define MINEWIRE_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct minewire_engine minewire_engine;

/* Makes an engine with no games. It never returns NULL. */
minewire_engine *minewire_new(void);

/* Carries out one line, such as "reveal 4 4", and returns its reply: UTF-8 JSON with no line feed.
 * The engine owns the reply, which is valid until the next call on this engine.
 *
 * It returns NULL if the line has no command, or if either argument is NULL. A line that is not UTF-8
 * gets an error reply, as any bad command does. If minewire itself has a bug, this reply and all later
 * ones have the error "internal_error".
 */
const char *minewire_reply(minewire_engine *engine, const char *line);

/* Frees an engine, with its games and its last reply. NULL is ignored. */
void minewire_free(minewire_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
