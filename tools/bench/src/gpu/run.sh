#!/bin/sh
# Checks and measures macaronic on this machine's GPU. Usage: ./run [--out FOLDER] [check] [race] [sorbian]
set -eu
archive="$(dirname "$0")/macaronic.tar.xz"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
tar -xJf "$archive" -C "$folder" 2>/dev/null || python3 -m tarfile --extract "$archive" "$folder"
"$folder/node" "$folder/dist/gpu-main.js" "$@"
