#!/usr/bin/env bash
# PooledConsumer with 64 workers, 5 ms for each record, 1,000 keys and 4 partitions: ideally 12,800 records a second.
# shellcheck source=benchmarks/common.sh
. "$(dirname "$0")/common.sh"
peer apache
start_stock_broker

count=150000
for backlog in 200000 5000000; do
    "$lab" generate --bootstrap-server "$address" --topic "t$backlog" --format orders --partitions 4 --count $backlog >/dev/null 2>&1
    # From the first line to the last. The consumer ends when its output is closed.
    { env time -f %M -o "$work/memory" "$lab" run PooledConsumer --bootstrap-server "$address" --topic "t$backlog" --group "g$backlog" \
        --workers 64 --work 5 2>/dev/null || true; } | {
        read -r _
        start=$EPOCHREALTIME
        lines=$(head -n $count | wc -l)
        awk -v n="$lines" -v from="$start" -v to="$EPOCHREALTIME" -v backlog=$backlog \
            'BEGIN { rate = n / (to - from); printf "Backlog %7d: %5d records/s, %2d%% of the ideal", backlog, rate, rate / 128 }'
    }
    echo ", peak memory $(($(tail -n 1 "$work/memory") / 1024)) MB"
done
