#!/usr/bin/env bash
# Runs a test under ThreadSanitizer or MemorySanitizer. Where vm.mmap_rnd_bits is 32, they mostly
# find their addresses taken and die before main, and Docker forbids turning the randomness off. So
# a test that fails before it has printed anything is started again.
for _ in {1..300}; do
  output=$("$@") && exec echo "$output"
  [[ -z $output ]] || { echo "$output" && exit 1; }
done
echo 'The test never reached main. Try: sysctl vm.mmap_rnd_bits=28' >&2
exit 1
