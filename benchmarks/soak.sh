#!/usr/bin/env bash
# The tests' soaks at full size: 200 faults and 1 M records for each example, under the protocol that it ships with.
# Arguments go to Maven, such as -Dsoak.seed=2 or '-Dit.test=CommitSoakIT#atLeast*'.
# shellcheck source=benchmarks/common.sh
. "$(dirname "$0")/common.sh"

cd "$here/.."
# With the options of the lab script, which has just been run, the members start twice as fast.
options=$(find "$PWD/.lab" -maxdepth 1 -name '*.args' -exec ls -t {} + | head -n 1)
mvn -B verify -Dlab.options="$options" -Dgroups=soak -Dsoak.faults=200 -Dsoak.records=1000000 -Ptools \
    -Dmaven.test.redirectTestOutputToFile=false -Dfailsafe.failIfNoSpecifiedTests=false "$@" 2>&1 |
    tee "$work/soak.log" | grep --line-buffered -E '^soak of|^\[ERROR|BUILD'
