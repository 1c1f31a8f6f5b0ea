# Reads lines of "watch ID" and "release ID", each the id of a process session. At the end of its input it stops every
# process of the sessions that it still knows: INT, then TERM, with two seconds of grace for each, then KILL.

# When Air runs as a command of another Air, this must outlast the signals that stop it.
trap '' INT TERM

# The words as alternatives of a regular expression.
any() {
  IFS='|'
  echo "($*)"
}

# The ids of the living processes in the given sessions. After its name, a process's stat has its state, its parent, its
# group and its session.
members() {
  [ $# -eq 0 ] || grep -lsE "\) [^ZX] [0-9]+ [0-9]+ $(any "$@") [^)]*$" /proc/[0-9]*/stat | cut -d / -f 3
}

# As members, but with a single process, since this follows every command.
is_inhabited() {
  grep -qsE "\) [^ZX] [0-9]+ [0-9]+ $1 [^)]*$" /proc/[0-9]*/stat
}

# The sessions of the given processes' children.
sessions_under() {
  [ $# -eq 0 ] || grep -hsE "\) [^ZX] $(any "$@") [^)]*$" /proc/[0-9]*/stat | sed 's/.*) //' | cut -d ' ' -f 4
}

# Sets pids to all that must stop. That includes the sessions which children have made for themselves, as debuggers and
# test runners do.
survey() {
  known=
  until [ "$known" = "$sessions" ]; do
    known=$sessions
    pids=$(members $sessions)
    sessions=$(printf '%s\n' $sessions $(sessions_under $pids) | sort -u)
  done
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
  for id in $lingering $session; do is_inhabited "$id" && kept="$kept $id"; done
  lingering=$kept
done

sessions="$running $lingering"
for signal in INT TERM KILL; do
  survey
  [ -n "$pids" ] || exit 0
  kill -s $signal $pids
  sleep 2 &
  grace=$!
  while kill -0 $grace && pids=$(members $sessions) && [ -n "$pids" ]; do
    # A process may have forked just before it was killed.
    [ $signal != KILL ] || kill -s KILL $pids
    sleep 0.04
  done
  kill -0 $grace && kill -s KILL $grace
done
