#!/usr/bin/env bash
# lab consume and lab produce beside Apache's tools and kcat, on one `lab broker`. It needs kcat and 9 GB of disk.
# An argument picks the jobs whose title matches it, such as: benchmarks/console.sh Write
# shellcheck source=benchmarks/common.sh disable=SC2016
. "$(dirname "$0")/common.sh"
peer apache
only=${1:-.}

# A stock broker would add 3 s to every run of Apache's consumer, which always joins a group.
data=$(mktemp -d)
"$lab" broker --port "${address#*:}" --data "$data" >"$work/broker.log" &
# shellcheck disable=SC2064
trap "kill -9 $!; wait $! 2>/dev/null || true; rm -rf '$data'" EXIT
until grep -q ready "$work/broker.log"; do kill -0 $!; sleep 0.1; done

# Lines of text that compresses about as JSON does. $1 lines of $2 bytes.
lines() {
    [ -f "$work/lines-$1-$2" ] || awk -v n="$1" -v size="$2" 'BEGIN {
        srand(1)
        for (i = 0; i < n; i++) {
            line = "k" int(rand() * 100000) ":"
            while (length(line) < size) line = line "{\"item\":" int(rand() * 1000) ",\"cents\":" int(rand() * 100000) "},"
            print substr(line, 1, size)
        }
    }' >"$work/lines-$1-$2"
    echo "$work/lines-$1-$2"
}

fresh_topic() {
    "$lab" topics --bootstrap-server "$address" --delete --if-exists --topic "$1"
    "$lab" topics --bootstrap-server "$address" --create --topic "$1" --partitions "$2" --config file.delete.delay.ms=0
}

# fill TOPIC PARTITIONS FILE [OPTIONS]: once, with keys, and in the 16 KB batches of a stock producer.
fill() {
    [ -z "$("$lab" topics --bootstrap-server "$address" --list --topic "$1" 2>/dev/null)" ] || return 0
    fresh_topic "$1" "$2" >/dev/null
    "$lab" produce --bootstrap-server "$address" --topic "$1" --batch-size 16384 "${@:4}" \
        --reader-property parse.key=true --reader-property key.separator=: <"$3"
    sync
}

ours() { "$lab" "$1" --bootstrap-server "$address" "${@:2}" 2>/dev/null; }
their_consumer() { (apache -Xmx512M org.apache.kafka.tools.consumer.ConsoleConsumer --bootstrap-server "$address" "$@" 2>/dev/null); }
their_producer() { (apache -Xmx512M org.apache.kafka.tools.ConsoleProducer --bootstrap-server "$address" "$@"); }
tuned_kcat() { kcat -b "$address" -q -X queued.min.messages=10000000 -X queued.max.messages.kbytes=2000000 -X fetch.wait.max.ms=10 "$@"; }
has_lines() { [ "$(wc -l)" -eq "$1" ]; }
export -f ours their_consumer their_producer tuned_kcat has_lines fresh_topic

our_read_settings="max.poll.records=2000 receive.buffer.bytes=-1 fetch.max.bytes=4194304 fetch.max.wait.ms=100"

# reading TITLE TOPIC COUNT OPTIONS KCAT_OPTIONS [NAME COMMAND]...
reading() {
    local options="--topic $2 --from-beginning --max-messages $3 $4" check="| has_lines $3"
    race "$1" "${RUNS:-3}" lab "ours consume $options $check" "Apache's" "their_consumer $options $check" \
        "kcat, tuned" "tuned_kcat -o beginning -c $3 ${5:--C -t $2} $check" "${@:6}"
}

# writing TITLE FILE PARTITIONS OPTIONS KCAT_OPTIONS [NAME COMMAND]...
writing() {
    before_each="fresh_topic out $3" race "$1" "${RUNS:-3}" \
        lab "ours produce --topic out $4 <$2" "Apache's" "their_producer --topic out $4 <$2" \
        "kcat, idempotent" "kcat -b $address -P -t out -X enable.idempotence=true $5 -l $2" "${@:6}"
}

wanted() { title=$1; grep -qE "$only" <<<"$1"; }
keys="--reader-property parse.key=true --reader-property key.separator=:"

if wanted "Read 5 M records"; then
    fill small 6 "$(lines 5000000 96)"
    # shellcheck disable=SC2086
    reading "$title" small 5000000 "" "" "Apache's, with our settings" \
        "their_consumer --topic small --from-beginning --max-messages 5000000 $(printf -- '--command-property %s ' $our_read_settings) | has_lines 5000000"
fi
if wanted "Read 10 M records"; then
    fill long 6 "$(lines 10000000 96)"
    race "$title" 3 lab "ours consume --topic long --from-beginning --exit-at-end | has_lines 10000000" \
        "kcat, tuned" "tuned_kcat -C -t long -c 10000000 | has_lines 10000000"
    for count in 1000000 10000000; do
        memory "lab, peak memory for $count" "$lab" consume --bootstrap-server "$address" --topic long --from-beginning --max-messages $count
    done
fi
if wanted "Read 10 records"; then
    fill small 6 "$(lines 5000000 96)"
    reading "$title" small 10 "" ""
fi
if wanted "Read 5 M, with keys and offsets"; then
    fill small 6 "$(lines 5000000 96)"
    reading "$title" small 5000000 "--formatter-property print.key=true --formatter-property print.offset=true" "-C -t small -f 'Offset:%o\t%k\t%s\n'"
fi
if wanted "Read 5 M, in a group"; then
    fill small 6 "$(lines 5000000 96)"
    reading "$title" small 5000000 '--group g$RANDOM' '-G g$RANDOM small'
fi
if wanted "Read 50,000 of 10 KB"; then
    fill large 6 "$(lines 50000 10000)"
    reading "$title" large 50000 "" ""
fi
for codec in zstd lz4; do
    if wanted "Read 5 M, $codec"; then
        fill $codec 6 "$(lines 5000000 96)" --compression-codec $codec
        reading "$title" $codec 5000000 "" ""
    fi
done
if wanted "Read 5 M, 100 partitions"; then
    fill wide 100 "$(lines 5000000 96)"
    reading "$title" wide 5000000 "" ""
    memory "lab, peak memory" "$lab" consume --bootstrap-server "$address" --topic wide --from-beginning --exit-at-end
fi

if wanted "Write 5 M lines"; then
    writing "$title" "$(lines 5000000 96)" 6 "" "" "Apache's, with our settings" \
        "their_producer --topic out --batch-size 262144 --timeout 50 --socket-buffer-size -1 <$(lines 5000000 96)"
    for count in 1000000 10000000; do
        memory "lab, peak memory for $count" "$lab" produce --bootstrap-server "$address" --topic out <"$(lines $count 96)"
    done
fi
! wanted "Write 5 M, with keys" || writing "$title" "$(lines 5000000 96)" 6 "$keys" -K:
! wanted "Write 50,000 of 10 KB" || writing "$title" "$(lines 50000 10000)" 6 "" ""
! wanted "Write 5 M, zstd" || writing "$title" "$(lines 5000000 96)" 6 "--compression-codec zstd" "-z zstd"
! wanted "Write 5 M, lz4" || writing "$title" "$(lines 5000000 96)" 6 "--compression-codec lz4" "-z lz4"
! wanted "Write 5 M, keys, 100 partitions" || writing "$title" "$(lines 5000000 96)" 100 "$keys" -K:
