# shellcheck shell=bash source-path=SCRIPTDIR
# Starts the JVM, for the launchers of a clone and of an archive. Each calls find_java and then
# launch, having set:
#   home        its top folder
#   jars        the class path, as an array
#   flag_files  the folder of jvm.options
#   own_cache   a folder of its own for the start cache, which need not exist
# Every process that is started here delays the command, so the shell does what it can itself.

# shellcheck source=memory.sh
source "${BASH_SOURCE[0]%/*}/memory.sh"
# shellcheck source=start-cache.sh
source "${BASH_SOURCE[0]%/*}/start-cache.sh"

readonly required_java=25

fail() {
  printf 'narrows: %s\n' "$@" >&2
  exit 1
}

# Sets java_home to a Java that is new enough and has the given tool: java, or javac for a JDK.
find_java() {
  local tool=$1 kind=Java
  is_suitable_java "${JAVA_HOME:-}" "$tool" && return
  local on_path candidate
  if hash java 2>/dev/null; then
    on_path=$(readlink -f -- "$(command -v java)")
    is_suitable_java "${on_path%/bin/java}" "$tool" && return
  fi
  for candidate in /usr/lib/jvm/* /usr/java/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home ~/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home ~/.sdkman/candidates/java/* ~/.jdks/*; do
    is_suitable_java "$candidate" "$tool" && return
  done
  [[ $tool == javac ]] && kind=JDK
  fail "Narrows needs $kind $required_java, and none was found." \
    "Install one from https://adoptium.net or your package manager, or set JAVA_HOME to one."
}

is_suitable_java() {
  local release
  [[ -x $1/bin/$2 && -r $1/release ]] || return 1
  IFS= read -rd '' release <"$1/release" || true
  [[ $release =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= required_java)) && java_home=$1
}

# take_lock LINK PROCESS: the lock is a link to its holder's process id, so that one left by a killed
# process can be told apart.
take_lock() {
  local holder
  if holder=$(readlink "$1") && ! kill -0 "$holder" 2>/dev/null; then
    rm -f "$1"
  fi
  ln -s "$2" "$1" 2>/dev/null
}

# Sets user_folder to a folder for when ours is read-only, or to nothing. The JVM runs code from it,
# so it must be this user's own.
find_user_folder() {
  local cache=${XDG_CACHE_HOME:-} temporary=${TMPDIR:-/tmp}/narrows-$EUID
  # Under sudo, the home may be another user's.
  if [[ $cache != /* && -n ${HOME:-} && ($EUID != 0 || -O $HOME) ]]; then
    cache=$HOME/.cache
  fi
  if [[ $cache == /* ]] && is_own_folder "$cache/narrows"; then
    user_folder=$cache/narrows
  elif [[ ! -L $temporary ]] && is_own_folder "$temporary" && [[ ! -L $temporary ]]; then
    user_folder=$temporary
  else
    user_folder=''
  fi
}

is_own_folder() {
  [[ -d $1 ]] || (umask 077 && mkdir -p -- "$1") 2>/dev/null
  [[ -O $1 && -w $1 ]]
}

# Under the C locale the JVM would garble arguments and file names that are not ASCII.
use_unicode() {
  if [[ $(locale charmap 2>/dev/null) == ANSI_X3.4-1968 ]]; then
    export LC_ALL=C.UTF-8
  fi
}

launch() {
  [[ $home != *:* ]] || fail "Java cannot run from $home, because the path has a colon in it."
  use_unicode
  local classpath
  printf -v classpath '%s:' "${jars[@]}"
  classpath=${classpath%:}

  # The demo keeps its data under narrows.home.
  local writable=$home user_folder=''
  if [[ ! -w $home ]]; then
    find_user_folder
    writable=${user_folder:-.}
  fi

  local options=("@$flag_files/jvm.options" "-Dnarrows.home=$writable")
  if [[ $OSTYPE == linux* ]]; then
    options+=("@$flag_files/jvm-linux.options")
  fi
  local machine pointers=-XX:+UseCompressedOops
  measure_machine /sys/fs/cgroup /proc/self/cgroup
  if [[ ${NARROWS_JAVA_OPTIONS:-} != *-Xmx* ]]; then
    add_heap_options "$@"
  fi
  use_start_cache "$@"

  # The user's flags come last, and so override ours.
  local extra
  read -ra extra <<<"${NARROWS_JAVA_OPTIONS:-}"
  exec "$java_home/bin/java" "${options[@]}" ${extra[@]+"${extra[@]}"} -cp "$classpath" dev.narrows.cli.Main "$@"
}
