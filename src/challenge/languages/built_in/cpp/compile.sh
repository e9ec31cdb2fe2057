#!/bin/sh
compiler=$1
shift
# Golfers leave out `return`, which newer compilers turn into a trap.
case $("$compiler" --version) in
*clang*) lenient=-fno-strict-return ;;
*) [ "$("$compiler" -dumpversion | cut -d. -f1)" -lt 13 ] || lenient=-fno-unreachable-traps ;;
esac
exec "$compiler" -std=gnu++20 -fpermissive -w -no-pie ${lenient:+"$lenient"} -o program "$@"
