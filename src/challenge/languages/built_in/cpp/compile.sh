#!/bin/sh
# Golfers leave out `return`, which newer compilers turn into a trap.
case $(c++ --version) in
*clang*) lenient=-fno-strict-return ;;
*) [ "$(c++ -dumpversion | cut -d. -f1)" -lt 13 ] || lenient=-fno-unreachable-traps ;;
esac
exec c++ -std=gnu++20 -fpermissive -w -no-pie ${lenient:+"$lenient"} -o program "$@"
