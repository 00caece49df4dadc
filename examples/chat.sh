#!/bin/sh
# A chat bot. It reads lines such as "general reveal b4", which are a channel and a message, and prints
# each answer. Every channel has a game of its own, which lasts even if the bot is restarted.
set -eu
mkdir -p games
while read -r channel message; do
  # The channel's name comes from outside, so only its hex digits go into a file name.
  file=games/$(printf %s "$channel" | od -An -v -tx1 | tr -d ' \n').json
  printf '%s\n' "$message" |
    minewire --player --game 'beginner fair=on labels=a1' --allow hint,explain --session "$file" --text
done
