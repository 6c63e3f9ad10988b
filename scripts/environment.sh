# Sourced by ./run and ./check: makes .venv in the checkout, and installs the project there once.

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

find_python() {
    for name in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    fail "shashki needs Python 3.11 or newer. Install it, or name it: PYTHON=/path/to/python $0"
}

# install_project ROOT [EXTRAS]: does nothing if this pyproject.toml was installed there with those extras.
install_project() {
    venv="$1/.venv"
    # The folder is a part of the stamp, since an environment does not survive being moved.
    wanted="$1 $(cksum <"$1/pyproject.toml")"
    if [ "$(cat "$venv/.home" 2>/dev/null)" != "$1" ] || ! "$venv/bin/python" -c '' 2>/dev/null; then
        python=$(find_python) || exit 1
        "$python" -m venv --clear "$venv" >&2 ||
            fail "Cannot make $venv. On Debian or Ubuntu, first run: sudo apt-get install python3-venv"
        printf '%s' "$1" >"$venv/.home"
    fi
    stamp="$venv/.installed${2:+-$2}"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing into $venv. This happens once, and takes a minute or two." >&2
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$1${2:+[$2]}" >&2 ||
            fail "The installation failed, for the reason above."
        printf '%s' "$wanted" >"$stamp"
    fi
}
