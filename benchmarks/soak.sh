#!/usr/bin/env bash
# The tests' soaks at full size: 200 faults and 1 M records for each example, under each protocol.
# Arguments go to Maven, such as -Dsoak.seed=2, -Dsoak.protocols=classic or '-Dit.test=CommitSoakIT#atLeast*'.
# shellcheck source=benchmarks/common.sh
. "$(dirname "$0")/common.sh"

cd "$here/.."
mvn -B verify -Dgroups=soak -Dsoak.faults=200 -Dsoak.records=1000000 -Dsoak.protocols=classic,consumer \
    -Dfailsafe.failIfNoSpecifiedTests=false "$@" |
    tee "$work/soak.log" | grep --line-buffered -E '^soak of|^\[ERROR|BUILD'
