# The libraries' sources, for the platforms that have no packages of them. Source it after setup.sh.
# shellcheck shell=bash disable=SC2154
tools=$root/build-tools

# Debian's source packages, each with the release that it is taken from. Only Debian 12's giflib declares
# the quantizer in its public header.
source_packages=(cli11/trixie fast-float/trixie fmtlib/trixie giflib/bookworm glm/trixie highway/trixie imgui/trixie
  libsdl2/trixie libstb/trixie libzstd/trixie nlohmann-json3/trixie pugixml/trixie rapidjson/trixie utfcpp/trixie
  zlib/trixie)

# fetch_sources: unpacks those that are missing into build-tools/sources, from the mirror that the system uses.
# apt keeps its state for them in a folder of ours, and needs no root.
fetch_sources() {
  local package missing=() mirror state=$tools/apt
  for package in "${source_packages[@]}"; do
    [ -d "$tools/sources/${package%/*}" ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 2>/dev/null |
    awk '$1 ~ /\/debian\/?$/ && $2 ~ /^(bookworm|trixie|stable|oldstable)$/ { print $1; exit }' || true)
  if [ -z "$mirror" ]; then
    echo "apt knows no Debian mirror. Unpack these Debian source packages with dpkg-source -x, each into" \
      "$tools/sources/NAME: ${missing[*]}" >&2
    exit 2
  fi
  echo "Fetching the sources of: ${missing[*]%/*}" >&2
  rm -rf "$state"
  mkdir -p "$state"/{lists/partial,none,downloads} "$tools/sources"
  printf "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror//%/%%} %s main\n" bookworm trixie \
    >"$state/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/none"
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
  (
    cd "$state/downloads" || exit
    "${apt[@]}" update
    "${apt[@]}" source --download-only --only-source "${missing[@]}" >/dev/null
    for package in "${missing[@]%/*}"; do
      # apt has checked the files against the archive's signature.
      dpkg-source --no-check --no-copy -q -x "$package"_*.dsc "$package" >/dev/null
      mv "$package" "$tools/sources/"
    done
  ) >&2 </dev/null
  rm -rf "$state"
}
