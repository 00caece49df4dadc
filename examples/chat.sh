#!/bin/sh
# A chat bot. It reads lines such as "general open b4", which are a channel and a message. It prints
# each answer, and then a line of "---". Every channel has a game of its own, which lasts even if the
# bot is restarted.
set -u
mkdir -p games || exit
while read -r channel message || [ -n "$channel" ]; do
  # The channel's name comes from outside, so only its hash goes into a file name.
  hash=$(printf %s "$channel" | { sha256sum 2>/dev/null || shasum -a 256; } | cut -c 1-64)
  # A message that is blank, or that begins with #, is no command, and would get no answer.
  case $message in '' | '#'*) message=help ;; esac
  # A fault in one channel must not end the others.
  printf '%s\n' "$message" |
    minewire --player --game 'beginner fair=on labels=a1' --allow hint,explain --session "games/$hash.json" --text ||
    echo "Sorry, this channel's game cannot go on."
  echo ---
done
