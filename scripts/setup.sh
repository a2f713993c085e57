# Set-up shared by the scripts in this folder. Source it; all that it prints goes to standard error.
# shellcheck shell=bash
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages GROUP...: installs those packages of scripts/packages.txt that are missing.
install_packages() {
  local wanted missing release sudo=()
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null || true)
  wanted=$(awk -v groups=" $* " 'index(groups, " " $1 " ") { for (i = 2; i <= NF; ++i) print $i }' \
    "$root/scripts/packages.txt" | sed -e "/!$release\$/d" -e 's/!.*//')
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [ -e "$root/build/build.ninja" ] ||
      echo "Not a Debian system. Install your system's equivalents of:" $wanted >&2
    return
  fi
  # A package that another provides is not missing. NodeSource's nodejs provides npm, and apt would remove
  # it to install Debian's.
  missing=$(grep -vxFf <(dpkg-query -W -f '${db:Status-Status} ${Package}, ${Provides}\n' |
    sed -n 's/^installed //p' | tr ',' '\n' | awk 'NF { print $1 }') <<<"$wanted" || true)
  [ -n "$missing" ] || return 0
  echo "Installing:" $missing >&2
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || { echo "Run this as root, or install those first." >&2; exit 2; }
    sudo=(sudo)
  fi
  {
    "${sudo[@]}" apt-get update
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
  } >&2 </dev/null
}

# install_npm_packages FOLDER: installs what FOLDER/package-lock.json pins into FOLDER/node_modules, unless
# that was done from the same lock file.
install_npm_packages() {
  local lock=$root/$1/package-lock.json installed=$root/$1/node_modules/.installed-lock.json
  if cmp -s "$lock" "$installed"; then return; fi
  npm ci --prefix "$root/$1" --ignore-scripts --no-audit --no-fund >&2 </dev/null
  cp "$lock" "$installed"
}

# build PRESET FOLDER TARGET [CMAKE OPTION...]: configures if need be, then builds the target.
build() {
  local preset=$1 folder=$root/$2 target=$3
  shift 3
  mkdir -p "$folder"
  {
    # Two scripts at once, as in `scripts/run check -- scripts/run pair`, take turns.
    if command -v flock >/dev/null; then flock 9; fi
    if [ $# -gt 0 ] || [ ! -e "$folder/build.ninja" ]; then
      cmake -S "$root" -B "$folder" --preset "$preset" --log-level=WARNING "$@"
    fi
    cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" |
      sed -u -e '/Re-checking globbed directories/d' -e '/^ninja: no work to do/d'
  } >&2 </dev/null 9>"$folder/.lock"
}
