# Sourced by the other scripts. `prepare_environment [EXTRA...]` makes .venv if it is missing or
# stale. Set-up talks only on standard error, so a command's results stay clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$root/.venv

prepare_environment() {
  local stamp
  stamp="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
  is_fresh "$stamp" "$@" && return
  mkdir -p "$venv"
  (
    # The tasks of a job array may all arrive here at once.
    if command -v flock >/dev/null; then flock 9; fi
    is_fresh "$stamp" "$@" || install_project "$stamp" "$@"
  ) 9<"$root/scripts/environment.sh" >&2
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
  if command -v uv >/dev/null; then
    (cd "$root" && uv pip install --quiet --python "$venv/bin/python" -c constraints.txt -e "$target")
  else
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$venv/bin/python" -m ensurepip
    "$venv/bin/python" -m pip install -qq -c "$root/constraints.txt" -e "$target"
  fi
  for part in base "$@"; do echo "$stamp" >"$venv/.stamp-$part"; done
}

make_venv() {
  local python
  if command -v uv >/dev/null; then
    uv venv --quiet --python '>=3.11' "$venv"
    return
  fi
  for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$python" -m venv "$venv"
      return
    fi
  done
  echo "error: Gridproof needs Python 3.11 or later, or uv, on the PATH"
  exit 2
}
