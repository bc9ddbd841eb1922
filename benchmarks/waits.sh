#!/usr/bin/env bash
# The waits that have a limit and no peer. It needs curl.
# shellcheck source=benchmarks/common.sh
. "$(dirname "$0")/common.sh"
data=$(mktemp -d)
# shellcheck disable=SC2046
trap 'kill -9 $(jobs -p) 2>/dev/null || true; wait 2>/dev/null; rm -rf "$data"' EXIT
at=(--bootstrap-server "$address")

timed() {
    local start=$EPOCHREALTIME
    "${@:2}" >/dev/null 2>&1 || true
    awk -v what="$1" -v from="$start" -v to="$EPOCHREALTIME" 'BEGIN { printf "  %-46s %5.1f s\n", what, to - from }'
}
await() { until grep -qs "$1" "$work/$2"; do sleep 0.02; done; }
broker() {
    : >"$work/broker.log"
    "$lab" broker --port "${address#*:}" --data "$data" >"$work/broker.log" &
    broker=$!
    await ready broker.log
}
end() { kill "$1"; wait "$1"; }

timed "lab doctor" "$lab" doctor
timed "lab why, with no broker" "$lab" why --topic orders "${at[@]}"
timed "lab broker, to ready" broker
"$lab" generate "${at[@]}" --format orders --partitions 60 --count 100000 --past 1h >/dev/null 2>&1
kill -9 "$broker"
wait "$broker" 2>/dev/null || true
timed "lab broker, to ready after kill -9" broker

"$lab" run AtLeastOnceConsumer "${at[@]}" --hang-at 500 >"$work/stuck.log" 2>&1 &
await "offset 499" stuck.log
timed "lab why, watching a stuck commit" "$lab" why --topic orders --group at-least-once "${at[@]}"

rm -f "$work/dashboard.log"
(umask 077 && : >"$work/dashboard.log") # It will hold the token.
"$lab" dashboard --port 19194 "${at[@]}" >"$work/dashboard.log" &
dashboard=$!
"$lab" generate "${at[@]}" --format orders --rate 500 >/dev/null 2>&1 &
await ready dashboard.log
# The token reaches curl through a pipe, since any user can read a command line.
look() {
    sed -n 's/.*#token=/Authorization: Bearer /p' "$work/dashboard.log" |
        curl -sSf --header @- "http://127.0.0.1:19194/state?topic=orders&group=at-least-once"
}
looks() { for _ in $(seq "$1"); do look >/dev/null; sleep 0.2; done; }
heap() { jcmd $dashboard GC.class_histogram | awk -v after="$1" '/^Total/ { printf "  %-46s %5.1f MB\n", "dashboard heap after " after " refreshes", $3 / 1e6 }'; }
looks 20
heap 20
timed "one refresh of the dashboard at 60 partitions" look
looks 130
heap 150

"$lab" generate "${at[@]}" >/dev/null 2>&1
"$lab" run SampleConsumer "${at[@]}" >"$work/sample.log" 2>&1 &
sample=$!
await Message_10 sample.log
kill -9 "$broker"
wait "$broker" 2>/dev/null || true
timed "Ctrl-C of SampleConsumer, with its broker gone" end $sample
