#!/bin/sh
# The steps of bot.mjs, in curl.
set -eu
origin=${1:-http://127.0.0.1:2567}

field() { grep -o "\"$1\":\"[^\"]*" | head -n 1 | cut -d '"' -f 4; }
get() { curl -sS --fail-with-body -H "Authorization: Bearer $1" "$url/$2"; }
post() { curl -sS --fail-with-body -H "Authorization: Bearer $1" "$url/$2" --json "$3"; }

room=$(curl -sS --fail-with-body "$origin/api/rooms" --json '{"ruleset":"aggravated","sample":true}')
url=$origin/api/rooms/$(printf %s "$room" | field id)
gm=$(printf %s "$room" | field gm)
bot=$(post "$(printf %s "$room" | field invite)" seats '{"name":"Bot"}' | field token)

post "$bot" commands '{"type":"claim","target":"imani"}' | field text
post "$gm" commands '{"type":"start","order":["imani"]}' | field text

while [ "$(get "$bot" state | sed 's/.*"knuckles":{//' | field status)" = up ]; do
  post "$bot" commands '{"type":"attack","actor":"imani","weapon":"rifle","target":"knuckles"}' | field text
  post "$bot" commands '{"type":"endTurn","actor":"imani"}' > /dev/null
done
