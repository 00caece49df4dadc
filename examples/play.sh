#!/usr/bin/env bash
# Plays a game by following the engine's hints. Needs bash 4 and jq.
# Usage: play.sh [SEED]
set -euo pipefail

coproc minewire
exec {replies}<&"${COPROC[0]}" {commands}>&"${COPROC[1]}"

# Sends one command, and leaves its reply in $reply.
ask() {
  printf '%s\n' "$*" >&"$commands"
  read -r reply <&"$replies"
  jq -e .ok <<<"$reply" >/dev/null || { jq -r .message <<<"$reply" >&2; exit 1; }
}

ask new beginner "seed=${1:-42}"
while [[ $(jq -r .status <<<"$reply") =~ ready|playing ]]; do
  ask hint
  read -r x y kind < <(jq -r '"\(.x) \(.y) \(.kind)"' <<<"$reply")
  echo "reveal $x $y ($kind)"
  ask reveal "$x" "$y"
done
jq -r '.board[], .status' <<<"$reply"
