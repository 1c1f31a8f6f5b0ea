# Reads lines of "watch ID" and "release ID", each the id of a process session. At the end of its input it stops every
# process of the sessions that it still knows: INT, then TERM, then KILL, with two seconds of grace for each.

# The ids of the living processes in the given sessions.
members() {
  [ $# -gt 0 ] || return 0
  pattern=$1
  shift
  for id; do pattern="$pattern|$id"; done
  grep -lsE "\) [^ZX] [0-9]+ [0-9]+ ($pattern) " /proc/[0-9]*/stat | cut -d / -f 3
}

running=
lingering=
while read -r verb session; do
  if [ "$verb" = watch ]; then
    running="$running $session"
    continue
  fi
  kept=
  for id in $running; do [ "$id" = "$session" ] || kept="$kept $id"; done
  running=$kept
  kept=
  for id in $lingering $session; do [ -z "$(members "$id")" ] || kept="$kept $id"; done
  lingering=$kept
done

for signal in INT TERM KILL KILL; do
  pids=$(members $running $lingering)
  [ -n "$pids" ] || exit 0
  kill -s $signal $pids
  tries=0
  while [ $tries -lt 40 ] && [ -n "$(members $running $lingering)" ]; do
    sleep 0.04
    tries=$((tries + 1))
  done
done
