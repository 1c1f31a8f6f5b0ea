#!/bin/sh
# Runs pytest with its caches outside the project's files.
PYTHONPYCACHEPREFIX=$AIR_DATA/bytecode "$@" -o "cache_dir=$AIR_DATA/cache"
status=$?

# 5 says that there was no test. Air sees that in the report, and knows whether --allow-no-tests was given.
[ "$status" = 5 ] || exit "$status"
