#!/bin/sh
# Builds the sdist and a wheel from it, checks the wheel's contents, and tests it in a new virtual environment.
set -eu
project_directory="$(cd "$(dirname "$0")/.." && pwd)"
temporary_directory="$(mktemp -d)"
trap 'rm -rf "$temporary_directory"' EXIT
cd "$temporary_directory"
unset PYTHONPATH

python -m build --outdir dist "$project_directory" >build.log 2>&1 || { cat build.log; exit 1; }
python -m venv venv
venv/bin/pip install --quiet dist/*.whl
PATH="$temporary_directory/venv/bin:$PATH"

# Usage: assert_equal DESCRIPTION EXPECTED ACTUAL
assert_equal() {
    [ "$2" = "$3" ] || { printf 'wheel: %s: expected "%s", got "%s"\n' "$1" "$2" "$3" >&2; exit 1; }
}

# The wheel must contain exactly the package's files, and so no tests, training code or benchmarks.
(cd "$project_directory" && find ./*.py py.typed variants normalize classify -type f ! -name '*.pyc' ! -name '.*') |
    sed 's|^\./||; s|^|tnorm/|' | sort >expected_files
python -m zipfile --list dist/*.whl | tail -n +2 | cut -d ' ' -f 1 | grep -v '^tnorm_tr-.*dist-info/' |
    sort >actual_files
assert_equal "missing files" "" "$(comm -23 expected_files actual_files)"
assert_equal "unexpected files" "" "$(comm -13 expected_files actual_files)"
assert_equal "wheels over 30 MB" "" "$(find dist -name '*.whl' -size +30000000c)"

assert_equal "normalize" "film çok güzel olmuş" "$(echo 'film cok quzel olmus' | tnorm)"
assert_equal "classify" "positive" "$(echo 'her film güzeldir' | tnorm classify | cut -f 1)"
tnorm eval "$project_directory/examples/reviews.tsv" >/dev/null

# The base install reads neither xlsx nor Parquet. The command in the error message must install the extra.
for extension in xlsx parquet; do
    message="$(tnorm "in.$extension" 2>&1 || true)"
    assert_equal "missing extra" 1 "$(echo "$message" | grep -c 'install it with: ' || true)"
    sh -c "${message#*install it with: } --quiet"
    echo gzl | tnorm noise --rate 0 -o "in.$extension"
    tnorm "in.$extension" -o out.csv
    assert_equal "$extension" "gzl,gzl,güzel" "$(tail -n 1 out.csv)"
done
echo "wheel: ok"
