#!/bin/sh
set -eu

# The tool's input comes as one line of JSON, which is just what this event's payload is.
input=$(cat)
printf '{"type": "@id@.greeted", "payload": %s}\n' "$input" >>"$AIR_EVENTS"

printf 'Hello, %s!\n' "$1"
