# shellcheck shell=bash
# What scripts/demo and scripts/test share.

has_gpu() { [[ $(nvidia-smi -L 2>/dev/null) == *"GPU "[0-9]* ]]; }

# choose_generator FOLDER [CMAKE OPTION...]: prints the generator that the folder already has, or else one that is
# installed, as a CMake option. It prints nothing if the options name one.
choose_generator() {
  if [[ " ${*:2}" == *" -G"* ]]; then
    return
  elif [[ -f $1/CMakeCache.txt ]]; then
    sed -n 's/^CMAKE_GENERATOR:INTERNAL=/-G/p' "$1/CMakeCache.txt"
  elif command -v ninja >/dev/null; then
    echo -GNinja
  else
    echo "-GUnix Makefiles"
  fi
}

# Prints how many files to compile at once: one for each core, if there are 2 GiB of free memory for each.
count_jobs() {
  awk -v cores="$(nproc)" '/^MemAvailable/ { n = int($2 / 2097152); print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo
}
