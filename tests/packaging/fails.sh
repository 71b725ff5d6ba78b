# shellcheck shell=bash
# fails <expected text> <command>...
fails() {
    if output=$("${@:2}" 2>&1) || [[ $output != *"$1"* ]]; then
        echo "wanted a failure with '$1', got: $output" >&2 && exit 1
    fi
}
