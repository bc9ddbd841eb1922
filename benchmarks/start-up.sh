#!/usr/bin/env bash
# The first run from a clone, with Maven's cache warm; a later run; and one after an edit. Given commits,
# it compares them in turns: start-up.sh HEAD~5 HEAD. RUNS is the number of first runs.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[ $# -gt 0 ] || set -- HEAD
TIMEFORMAT=%R

# timed JOB COMMIT
timed() {
    { time "$work/$2/lab" lesson basic first-consumer >/dev/null 2>&1; } 2>>"$work/$2.$1"
}

# The class archive is made in the background, and must not slow the next figure.
await_archive() {
    while pgrep -f "$work/.*ArchiveMaker" >/dev/null; do sleep 0.1; done
}

for _ in $(seq "${RUNS:-3}"); do
    for commit; do
        rm -rf "${work:?}/$commit"
        git clone -q "$repository" "$work/$commit"
        git -C "$work/$commit" checkout -q "$(git -C "$repository" rev-parse "$commit")"
        timed first "$commit"
        await_archive
    done
done
for _ in $(seq 7); do
    for commit; do timed later "$commit"; done
done
for _ in $(seq 3); do
    for commit; do
        echo >>"$work/$commit/consumer-basic/src/main/java/kafkalab/basic/SampleConsumer.java"
        timed edited "$commit"
    done
done

for commit; do
    for job in first later edited; do
        sort -n "$work/$commit.$job" | awk -v row="$commit $job" \
            '{ times[NR] = $1 } END { printf "%-24s %6.2f s (%.2f to %.2f)\n", row, times[int((NR + 1) / 2)], times[1], times[NR] }'
    done
done
