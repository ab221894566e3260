# Shared by the scripts: where things are, and how missing tools get installed.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/temper

# Installs those of the given Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not a Debian system, so nothing is installed. Temper needs the equivalents of: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "Packages are missing, and so is sudo. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
  echo "Installing ${missing[*]}" >&2
  apt_as_root update
  apt_as_root install --yes --no-install-recommends "${missing[@]}"
}

apt_as_root() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@" >&2
}

# Unpacks the Debian package $1 into the folder $2. Installing a server would start it for the whole machine.
unpack_package() {
  if [[ -d $2 ]] || ! command -v dpkg-deb >/dev/null; then return; fi
  local download
  download=$(mktemp --directory)
  apt_as_root update
  (cd "$download" && apt-get -q -o APT::Sandbox::User="$(id --user --name)" download "$1" >&2)
  dpkg-deb --extract "$download"/*.deb "$2"
  rm -r "$download"
}

# Makes the Python virtual environment $1 hold the requirements in the file $2.
install_venv() {
  local venv=$1 requirements=$2
  mkdir -p "$(dirname "$venv")"
  (
    flock 9
    cmp --silent "$requirements" "$venv/installed.txt" && exit
    install_packages python3-venv
    python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --requirement "$requirements" >&2
    cp "$requirements" "$venv/installed.txt"
  ) 9>"$venv.lock"
}
