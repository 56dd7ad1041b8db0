# shellcheck shell=bash
# The part of launch.sh that keeps the start cache: the JVM's archive of the classes that the usual
# commands load, already parsed and verified. Without it a command only takes longer.

# Making it takes some 600 MB, which a smaller machine may need for a server.
readonly least_machine_for_cache=2048

use_start_cache() {
  local mode=${NARROWS_START_CACHE:-on} name
  case $mode in
    off) return ;;
    on | wait) ;;
    *) fail "NARROWS_START_CACHE takes on, off or wait, not '$mode'." ;;
  esac
  # A server's start is mostly its warm-up, and the cache would stay in its memory.
  [[ ${1:-} != serve ]] || return 0
  name_start_cache || return 0
  local cache=$own_cache/$name
  if [[ ! -s $cache || ! -r $cache ]] && [[ ! -w $own_cache ]] &&
    ! { [[ ! -e $own_cache ]] && mkdir -- "$own_cache" 2>/dev/null; }; then
    find_user_folder
    [[ -n $user_folder ]] || return 0
    cache=$user_folder/$name
  fi

  if [[ ! -s $cache ]]; then
    if [[ $mode == wait ]]; then
      wait_for_start_cache
    elif ((machine >= least_machine_for_cache)); then
      make_start_cache_later
    fi
  fi
  if [[ -s $cache ]]; then
    # The JVM checks it too, and passes over one that doesn't suit. That is no news for the user.
    options+=("-XX:SharedArchiveFile=$cache" '-Xlog:aot*=off,cds*=off:stderr')
  fi
}

# Sets name to PLACE-CONTENTS.jsa. Each sum changes with all that the JVM would refuse the cache for:
# the first with what may exist side by side, and the second with what replaces what was there.
name_start_cache() {
  local describe=(stat -L -c '%n %s %Y') place contents
  [[ $OSTYPE == linux* ]] || describe=(stat -L -f '%N %z %m')
  place=$(cksum <<<"$home $java_home $pointers") &&
    contents=$("${describe[@]}" "$java_home/lib/modules" "$flag_files/jvm.options" "${jars[@]}" 2>/dev/null | cksum) &&
    name=${place%% *}-${contents%% *}.jsa
}

# Once the command has ended, in a process group of its own that holds none of the command's files
# open, so that neither a pipe nor Ctrl-C waits for it or reaches it.
make_start_cache_later() {
  (
    set -m
    (
      trap '' HUP
      for descriptor in /dev/fd/*; do
        if ((${descriptor##*/} > 2)); then
          eval "exec ${descriptor##*/}>&-"
        fi
      done
      while kill -0 $$; do
        sleep 0.2
      done
      make_start_cache 19
    ) &
  ) </dev/null >/dev/null 2>&1
}

wait_for_start_cache() {
  until (make_start_cache 0) </dev/null >/dev/null 2>&1 || [[ ! -L $cache.lock ]]; do
    sleep 0.2
  done
}

# For a subshell; the argument is its niceness. It fails if another process is at it.
make_start_cache() {
  local niceness=$1 process
  # Old shells have no BASHPID.
  process=$(exec sh -c 'echo $PPID')
  take_lock "$cache.lock" "$process" || return 1
  work=$cache.$process
  trap 'rm -rf "$work" "$cache.lock"' EXIT
  # An empty one says that an attempt failed. The next waits for an hour.
  if [[ -s $cache || -n $(find "$cache" -mmin -60) ]]; then
    return
  fi
  remove_old_start_caches
  mkdir "$work" "$work/tables" || return 0

  # These are meant for the user's command, and may start an agent or open a port.
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  local java=(nice -n "$niceness" "$java_home/bin/java" "@$flag_files/jvm.options" "$pointers" -Xmx512m
    -XX:TieredStopAtLevel=1 "-Djava.io.tmpdir=$work" "-XX:ErrorFile=$work/crash" -cp "$classpath")
  # Picocli's class files are so old that the JVM leaves them out once a line with @ has linked them.
  if "${java[@]}" "-XX:DumpLoadedClassList=$work/loaded" dev.narrows.cli.StartTraining "$work/tables" &&
    grep -Ev '^@.*(picocli|dev/narrows/cli)/' "$work/loaded" >"$work/classes" &&
    "${java[@]}" -Xshare:dump "-XX:SharedClassListFile=$work/classes" "-XX:SharedArchiveFile=$work/cache" &&
    sync "$work/cache"; then
    mv -f "$work/cache" "$cache"
  else
    touch "$cache"
  fi
}

# Those that this one replaces, what killed attempts left, and all that no one has used for a month.
remove_old_start_caches() {
  find "${cache%/*}" -mindepth 1 -maxdepth 1 -name '[0-9]*-[0-9]*.jsa*' ! -name "$name.lock" \
    \( -name "${name%-*}-*" -o -atime +30 \) -exec rm -rf {} +
}
