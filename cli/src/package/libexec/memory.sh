# shellcheck shell=bash
# The part of launch.sh that sizes the heap. All sizes are in megabytes.

# measure_machine MOUNT MEMBERSHIP sets machine to the least of the physical memory and the limits
# of the control groups that this process is in, which is how a container's limit is seen.
measure_machine() {
  local mount=$1 membership=$2 kilobytes controllers group
  if [[ -r /proc/meminfo ]]; then
    read -r _ kilobytes _ </proc/meminfo
    machine=$((kilobytes >> 10))
  else
    machine=$(($(getconf _PHYS_PAGES) * $(getconf PAGE_SIZE) >> 20))
  fi
  [[ -r $membership ]] || return 0
  while IFS=: read -r _ controllers group; do
    case ,$controllers, in
      ,,) apply_group_limits "$mount" "$group" memory.max ;;
      *,memory,*) apply_group_limits "$mount/memory" "$group" memory.limit_in_bytes ;;
    esac
  done <"$membership"
}

# Any group above may have the limit. In a container, the top one is often the only one mounted.
apply_group_limits() {
  local mount=$1 group=$2/ name=$3 bytes
  while [[ $group == */* ]]; do
    group=${group%/*}
    if [[ -r $mount$group/$name ]] && read -r bytes <"$mount$group/$name" &&
      [[ $bytes =~ ^[0-9]+$ ]] && ((bytes >> 20 < machine)); then
      machine=$((bytes >> 20))
    fi
  done
}

# Sets memory to the value of --memory, or to nothing. The command itself reports a malformed one.
read_requested_memory() {
  local size=${NARROWS_MEMORY:-}
  while (($#)) && [[ $1 != -- ]]; do
    case $1 in
      --memory) size=${2:-} ;;
      --memory=*) size=${1#*=} ;;
    esac
    shift
  done
  memory=''
  if [[ $size =~ ^([0-9]+(\.[0-9]+)?)\ ?([kmgtKMGT]?) ]]; then
    memory=$(LC_ALL=C awk -v number="${BASH_REMATCH[1]}" -v unit="${BASH_REMATCH[3]:-b}" \
      'BEGIN { printf "%.0f", number * 1024 ^ (index("bkmgt", tolower(unit)) - 3) }')
  fi
}

add_heap_options() {
  local memory heap
  read_requested_memory "$@"
  if [[ -z $memory ]]; then
    # Half, or less where the process and a health check beside it would not fit a small container.
    local fitting=$(((machine - 650) * 4 / 5))
    memory=$((machine / 2 < fitting ? machine / 2 : fitting > 64 ? fitting : 64))
    options+=("-Dnarrows.memory=$((memory << 20))")
  elif ((memory > machine)); then
    echo "narrows: --memory or NARROWS_MEMORY is more than the $machine MB that this machine has." >&2
  fi
  # Beyond the limit, G1 needs room for garbage and the planner for its own objects. With the JVM's
  # own memory, the process then stays within 1.25 times the limit plus 500 MB.
  heap=$((memory * 23 / 20 + 150))
  # A small young generation is used over and over, instead of touching ever new pages.
  options+=("-Xmx${heap}m" "-XX:MaxNewSize=$((heap < 6144 ? heap / 6 : 1024))m")
  # A region holds many of a page's arrays, so that little of it is left over.
  options+=("-XX:G1HeapRegionSize=$((heap < 1024 ? 4 : heap < 4096 ? 8 : 32))m")
  if [[ ${1:-} == serve ]] && ((heap <= machine)); then
    options+=("-Xms${heap}m")
  fi
  # Near 32 GB the JVM would turn to wide pointers by itself. The start cache has to know which.
  if ((heap > 32000)); then
    pointers=-XX:-UseCompressedOops
    options+=("$pointers")
  fi
}
