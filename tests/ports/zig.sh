#!/usr/bin/env bash
# Zig as a C++ compiler for macOS, for macos.cmake.
set -euo pipefail

words=()
for word in "$@"; do
    case $word in
    # Zig's linker takes no list of the symbols that Python will supply, and makes no bundles.
    -Wl,@*) words+=(-Wl,-undefined,dynamic_lookup) ;;
    -bundle) words+=(-shared) ;;
    # Zig compiles its C++ library afresh for each way of optimising, and nothing here is run.
    -O? | -Wl,-S) ;;
    *) words+=("$word") ;;
    esac
done
exec "$PORT/host/bin/python" -m ziglang c++ -target aarch64-macos.11.0 "${words[@]}"
