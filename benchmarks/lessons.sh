#!/usr/bin/env bash
# The time of every step on the private broker, and of lessons 2 to 4 on a stock one. PROTOCOL=consumer for the other.
# shellcheck source=benchmarks/common.sh
. "$(dirname "$0")/common.sh"
peer apache
protocol=${PROTOCOL:-classic}

"$lab" lesson all --protocol "$protocol" >"$work/lessons.txt"
sed -n '/^  lesson  *step/,$p' "$work/lessons.txt"

start_stock_broker
for broker in private stock; do
    options=(--protocol "$protocol")
    [ $broker = private ] || options+=(--bootstrap-server "$address")
    SECONDS=0
    for lesson in group manual-commit seek; do
        "$lab" lesson $lesson "${options[@]}" >"$work/$lesson.txt" || { cat "$work/$lesson.txt"; exit 1; }
    done
    echo "Lessons 2 to 4 on a $broker broker: $SECONDS s"
done
