#!/usr/bin/env bash
# lab crash-test with all faults, on correct programs with their clients' default timeouts that start in 1 s or a little more.
# shellcheck source=benchmarks/common.sh disable=SC2016
. "$(dirname "$0")/common.sh"

# Each sleeps for the rest of its first second.
time_it() {
    local start=$SECONDS
    "$lab" crash-test --seed "$RANDOM" -- sh -c 'sleep "$0"; exec "$@"' "${@:2}" >"$work/crash-test.txt" 2>&1
    printf '  %-34s %6d s\n' "$1" $((SECONDS - start))
}

echo "All faults"
zoo=$here/../workshop/src/test/zoo
time_it "AtLeastOnceConsumer" 0.4 "$lab" run AtLeastOnceConsumer --bootstrap-server '{bootstrap}'
time_it "AutoCommitConsumer" 0.4 "$lab" run AutoCommitConsumer --bootstrap-server '{bootstrap}'
time_it "kafka-python" 0.9 /usr/bin/python3 "$zoo/with_kafka_python.py" right
time_it "confluent-kafka" 1 /usr/bin/python3 "$zoo/with_confluent_kafka.py" right
