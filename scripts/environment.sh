# Sourced by the other scripts. `prepare_environment [EXTRA...]` makes .venv if it is missing or
# stale. Set-up talks only on standard error, so a command's results stay clean.

root=$(CDPATH='' cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$root/.venv
# Building these from source takes long and seldom works, so a version without a wheel is refused.
compiled="llvmlite matplotlib numba numpy pandas pillow pyarrow pydantic-core resvg-py torch"

prepare_environment() {
  local stamp
  stamp="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
  is_fresh "$stamp" "$@" && return
  (
    # The tasks of a job array may all arrive here at once. NFS locks only a file open for writing.
    flock 9 2>/dev/null || lock_without_flock "$venv.lease"
    is_fresh "$stamp" "$@" || install_project "$stamp" "$@"
  ) 9>>"$venv.lock" >&2
}

# The lock is a folder that its holder keeps touching, so that a killed set-up's lock lapses.
lock_without_flock() {
  lease=$1
  until mkdir "$lease" 2>/dev/null; do
    [ -n "${is_waiting:-}" ] || echo "Waiting for another set-up, which holds $lease."
    is_waiting=yes
    find "$lease" -maxdepth 0 -mmin +1 -exec rmdir {} \; 2>/dev/null || true
    sleep 1
  done
  local holder
  holder=$(exec sh -c 'echo $PPID')
  (while sleep 5 && kill -0 "$holder"; do touch -c "$lease"; done) >/dev/null 2>&1 9>&- &
  trap 'rmdir "$lease"' EXIT
}

is_fresh() {
  local stamp=$1 part
  shift
  [ -x "$venv/bin/python" ] || return 1
  for part in base "$@"; do
    [ "$(cat "$venv/.stamp-$part" 2>/dev/null)" = "$stamp" ] || return 1
  done
}

install_project() {
  local stamp=$1 part target=$root
  shift
  if [ $# -gt 0 ]; then target="${root}[$(IFS=, && echo "$*")]"; fi
  echo "Setting up $venv. This takes a minute, once."
  # A moved checkout or a removed interpreter leaves an environment that cannot be repaired.
  if [ ! -x "$venv/bin/python" ] || ! grep -qsF "$root " "$venv/.stamp-base"; then
    rm -rf "$venv"
    make_venv
  fi
  if ! install_with -c constraints.txt -e "$target"; then
    echo "The pinned versions cannot be installed for $(platform). Trying other versions."
    if ! install_with -e "$target"; then
      echo "error: Gridproof's libraries cannot be installed for $(platform)."
      echo "Check the network. If a library has no wheel for this Python, remove $venv"
      echo "and name an older Python, as in GRIDPROOF_PYTHON=python3.12."
      exit 2
    fi
  fi
  for part in base "$@"; do echo "$stamp" >"$venv/.stamp-$part"; done
}

install_with() (
  cd "$root"
  for name in $compiled; do set -- "$@" --only-binary "$name"; done
  if command -v uv >/dev/null; then
    uv pip install --quiet --python "$venv/bin/python" "$@"
  else
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$venv/bin/python" -m ensurepip
    "$venv/bin/python" -m pip install -qq "$@"
  fi
)

platform() {
  echo "$("$venv/bin/python" --version) on $(uname -sm)"
}

make_venv() {
  local python pythons=(python3 python3.14 python3.13 python3.12 python3.11 python)
  if [ -n "${GRIDPROOF_PYTHON:-}" ]; then pythons=("$GRIDPROOF_PYTHON"); fi
  if command -v uv >/dev/null; then
    uv venv --quiet --python "${GRIDPROOF_PYTHON:->=3.11}" "$venv"
    return
  fi
  for python in "${pythons[@]}"; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$python" -m venv "$venv"
      return
    fi
  done
  echo "error: Gridproof needs Python 3.11 or later, or uv, on the PATH (tried ${pythons[*]})"
  exit 2
}

can_install_debian_packages() {
  [ "$(id -u)" = 0 ] && [ -f /etc/debian_version ] && grep -qx ID=debian /etc/os-release
}

install_debian_packages() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}
