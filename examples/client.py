#!/usr/bin/env python3
"""Plays a sample fight against the table: python3 client.py [ORIGIN [RULESET]]"""

import json
import sys
import time
import urllib.error
import urllib.parse
import urllib.request

origin = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:2567"
ruleset = sys.argv[2] if len(sys.argv) > 2 else "aggravated"


def say(text):
    # Names and chat come from other people, and must not steer the terminal.
    print("".join(each if each.isprintable() else " " for each in text))


def call(url, token=None, body=None):
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            with urllib.request.urlopen(urllib.request.Request(url, data, headers), timeout=30) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as refusal:
            if refusal.code != 429:
                sys.exit(json.load(refusal)["error"]["message"])
            time.sleep(float(refusal.headers["Retry-After"]))
        except urllib.error.URLError as failure:
            sys.exit(f"Cannot reach {origin}: {failure.reason}")


def odds_in_words(command, view):
    odds = call(f"{table}/preview", token, command).get("odds", {"combatants": []})
    return "".join(
        f" | {view['combatants'][each['id']]['name']}: {each['hit']:.0%} to hit, {each['mean']:.1f} damage"
        for each in odds["combatants"]
        if each["harm"] > 0
    )


def choose(actor, view):
    options = call(f"{table}/options?{urllib.parse.urlencode({'actor': actor})}", token)
    commands = {str(number): each for number, each in enumerate(options["commands"], 1)}
    squares = [[x, y] for y, first, last in options["reachable"] for x in range(first, last + 1)]
    me = view["combatants"][actor]
    say(f"{me['name']} is at {me['at']}. Actions left: {options['actions']}. Squares in reach: {len(squares)}.")
    for number, each in commands.items():
        say(f"{number:>3}. {each['text']}{odds_in_words(each['command'], view)}")
    while True:
        say("Type a number, or X Y to move, or nothing to let the table play this turn.")
        words = sys.stdin.readline().replace(",", " ").split()
        if not words:
            return {"type": "autoplay", "actor": actor}
        if len(words) == 1 and words[0] in commands:
            return commands[words[0]]["command"]
        for square in squares:
            if words == [str(each) for each in square]:
                return {"type": "move", "actor": actor, "to": square}
        say("That is neither an option nor a square in reach.")


def follow(token, after):
    """Every entry after that one."""
    while after is not None:
        page = call(f"{table}/log?after={after}&words=true", token)
        yield from page["entries"]
        after = page["next"]


room = call(f"{origin}/api/rooms", body={"ruleset": ruleset, "sample": True})
table, gm = f"{origin}/api/rooms/{room['id']}", room["tokens"]["gm"]
token = call(f"{table}/seats", room["tokens"]["invite"], {"name": "Python"})["token"]
view = call(f"{table}/state", token)
seen = view["seq"]
for hero, each in view["combatants"].items():
    if each.get("playable"):
        call(f"{table}/commands", token, {"type": "claim", "target": hero})
entry = call(f"{table}/commands", gm, {"type": "start"})["entry"]
mine = call(f"{table}/me", token)["combatants"]

# The GM's token plays everyone else, and only the GM can tell that no foe is left out of sight.
while True:
    for each in follow(token, seen):
        seen = each["seq"]
        for line in [each["text"], *(f"    {line}" for line in each["lines"])]:
            say(line)
    whole = call(f"{table}/state", gm)
    if "standing" in entry or whole["turn"] is None or whole["round"] > 50:
        break
    if "waitingFor" in whole:
        entry = call(f"{table}/commands", gm, {"type": "respond", "actor": whole["waitingFor"], "use": True})["entry"]
    elif whole["turn"] in mine:
        entry = call(f"{table}/commands", token, choose(whole["turn"], call(f"{table}/state", token)))["entry"]
    else:
        entry = call(f"{table}/commands", gm, {"type": "autoplay", "actor": whole["turn"]})["entry"]

say(f"Left standing: {entry['standing']}." if "standing" in entry else "Nobody has won.")
say(f"Watch the replay at {room['links']['spectator']}")
