#!/bin/sh
# Creates .venv, then normalizes, classifies and evaluates the example reviews.
set -eu
. "$(dirname "$0")/setup.sh"
install_project .

run_example() {
    printf '\n$ %s\n' "$1"
    sh -c "$1"
}
run_example 'echo "film cok quzel olmus, tekrar izlicem" | tnorm'
run_example 'tail -n 6 examples/reviews.tsv | cut -f 2 | tnorm | tnorm classify'
run_example 'tnorm eval examples/reviews.tsv'
printf '\nNext step:  . .venv/bin/activate && tnorm --help\n'
