"""The real engine behind a filter, which gives it one mistake, or another engine's free choices.

Usage: other_engine.py PROGRAM NAME. A filter takes a line and its words, and returns the reply.
"""

import json
import re
import subprocess
import sys

engine = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def ask(line):
    engine.stdin.write(line.encode() + b"\n")
    engine.stdin.flush()
    return json.loads(engine.stdout.readline())


def rewrite(pattern, replacement):
    return lambda line, words: ask(re.sub(pattern, replacement, line))


def alter(kind, **changes):
    def answer(line, words):
        reply = ask(line)
        if reply["type"] == kind:
            reply |= {key: change(reply[key]) for key, change in changes.items() if key in reply}
        return reply

    return answer


def cell(words):
    """What the cell in a move's words shows, if there is one."""
    try:
        return ask("show")["board"][int(words[2])][int(words[1])]
    except (LookupError, ValueError):
        return None


def flag_toggles(line, words):
    return ask("un" + line if words[0] == "flag" and cell(words) == "F" else line)


def reveal_ignores_flags(line, words):
    if words[0] == "reveal" and cell(words) == "F":
        ask(line.replace("reveal", "unflag"))
    return ask(line)


def cascade_through_flags(line, words):
    reply = ask(line)
    if words[0] == "reveal" and "0F" in "".join(reply.get("board", [])):
        y, x = divmod("".join(reply["board"]).index("F"), reply["width"])
        ask(f"unflag {x} {y}")
        return ask(f"reveal {x} {y}")
    return reply


def chord_with_too_few_flags(line, words):
    reply = ask(line)
    if words[0] == "chord" and reply.get("changed") == 0:
        return ask(f"reveal {words[1]} {int(words[2]) + 1}")
    return reply


def win_by_flags(line, words):
    reply = ask(line)
    if words[0] == "flag" and "board" in reply:
        pairs = zip("".join(reply["board"]), "".join(ask("peek").get("layout", [])), strict=False)
        if all((shown == "F") == (laid == "M") for shown, laid in pairs):
            reply["status"] = "won"
    return reply


def repeated_click_is_a_move(line, words):
    reply = ask(line)
    if words[0] == "reveal" and reply.get("changed") == 0:
        reply["moves"] += 1
    return reply


def any_hidden_cell_is_safe(line, words):
    reply = ask(line)
    return reply | {"x": 0, "y": 0} if reply.get("kind") == "safe" else reply


def conforming(line, words):
    reply = ask(line)
    free = {"message": "Nein.", "text": "Lies das Handbuch.", "picture": "?", "name": "anders"}
    reply |= {key: value for key, value in free.items() if key in reply}
    if reply["type"] == "hello":
        reply |= {"version": "9", "commands": [*reply["commands"], "dance"]}
        reply["limits"]["side"] *= 2
    elif reply["type"] == "hint":
        rows = enumerate(ask(line.replace("hint", "analyze"))["probability"])
        risks = [(p, x, y) for y, row in rows for x, p in enumerate(row) if p is not None]
        risk, x, y = max(c for c in risks if (c[0] == 0 if reply["kind"] == "safe" else c[0] < 1))
        reply |= {"x": x, "y": y} | ({"probability": risk} if reply["kind"] == "guess" else {})
        reply.pop("win_chance", None)
    elif reply["type"] == "evaluation":
        reply["reason"] = "estimate"
        del reply["moves"][0]["win_chance"], reply["moves"][0]["error"]
    elif words[0] == "auto" and reply["ok"]:
        reply["moves"] += 1
    return reply


def each_cell(change):
    return lambda rows: [[p if p is None else change(p) for p in row] for row in rows]


FILTERS = {
    "unflag_keeps_the_flag": rewrite(r"^unflag", "flag"),
    "chord_does_nothing": rewrite(r"^chord", "flag"),
    "cascade_cannot_be_off": rewrite(r" cascade=off", ""),
    "undo_ignores_its_count": rewrite(r"^undo \d+$", "undo"),
    "reveal_takes_one_cell": rewrite(r"^(reveal \d+ \d+) [\d ]+$", r"\1"),
    "wrong_flags_are_not_shown": alter("state", board=lambda b: [r.replace("W", "F") for r in b]),
    "diff_has_y_first": alter("state", diff=lambda diff: [[y, x, c] for x, y, c in diff]),
    "save_drops_flags": alter("script", script=lambda s: [m for m in s if "flag" not in m]),
    "tabs_are_not_spaces": rewrite("\t", "_"),
    "case_matters": rewrite("^[A-Z]", "_"),
    "any_hash_is_a_comment": rewrite("(?<!=)#.*", ""),
    "ids_lose_their_case": alter("state", id=str.lower),
    "seeds_are_numbers": rewrite(" 07 ", " 7 "),
    "first_click_is_unprotected": rewrite(r"^(new( \d+){4})$", r"\1 first=any"),
    "hard_is_any_grade": rewrite("noguess=hard", "noguess=on"),
    "bbbv_is_one_too_many": alter("stats", bbbv=lambda count: count + 1),
    "odds_are_rounded": alter("analysis", probability=each_cell(lambda p: round(p, 4))),
    "mine_count_is_ignored": rewrite(r"^(analyze \S+) mines=\d+", r"\1 mines=any"),
    "hints_have_no_proof": alter("hint", clues=lambda _: [], needs_count=lambda _: False),
    "samples_repeat": alter("samples", layouts=lambda layouts: layouts[:1] * len(layouts)),
    "guesses_are_even": alter("hint", probability=lambda p: p and 0.5),
    "auto_guesses": rewrite("^auto$", "auto guess=on"),
}

name = sys.argv[2]
for line in sys.stdin:
    line = line.removeprefix("\ufeff").rstrip("\r\n")
    if line.strip() and not line.startswith("#"):
        if name == "quit_does_not_end" and line == "quit":
            reply = {"ok": True, "type": "done"}
        else:
            answer = FILTERS.get(name) or globals().get(name) or (lambda line, words: ask(line))
            reply = answer(line, line.split())
        print(json.dumps(reply), flush=True)
        if line == "quit" and name != "quit_does_not_end":
            break
    elif name == ("comments_get_a_reply" if line.strip() else "blank_lines_get_a_reply"):
        print(json.dumps(ask("?")), flush=True)
