#!/usr/bin/env bash
# Runs a Windows program under Wine, in the prefix that build.sh makes.
set -euo pipefail

export WINEPREFIX=${PORTS:-$(cd "$(dirname "$0")/../.." && pwd)/build/ports}/windows/wine
# Wine reads names by the locale. Its own C library lacks functions that numpy needs, and it would fetch .NET.
export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml="
# Wine's own services would keep the first program's pipes open. They start apart, and stay for half a minute.
mkdir -p "$WINEPREFIX"
# Its server is found through the temporary folder, and a second one would overwrite the settings of the first.
export TMPDIR=$WINEPREFIX
{ /usr/lib/wine/wineserver -p30 && /usr/lib/wine/wine64 wineboot; } </dev/null &>/dev/null || true
exec /usr/lib/wine/wine64 "$@"
