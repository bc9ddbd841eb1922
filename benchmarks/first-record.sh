#!/usr/bin/env bash
# From no broker to ten records read: the lab, Apache's five commands, and Spring's embedded broker.
# shellcheck source=benchmarks/common.sh disable=SC2016
. "$(dirname "$0")/common.sh"
peer apache
peer spring

five_commands() {
    set -e
    start_stock_broker
    (apache -Xmx256M org.apache.kafka.tools.TopicCommand --bootstrap-server "$address" --create --topic t)
    seq 10 | apache -Xmx512M org.apache.kafka.tools.ConsoleProducer --bootstrap-server "$address" --topic t
    apache -Xmx512M org.apache.kafka.tools.consumer.ConsoleConsumer --bootstrap-server "$address" --topic t \
        --from-beginning --max-messages 10 | grep -x 10
}
export -f five_commands

race "No broker to ten records read" 5 \
    lab '"$lab" lesson basic first-consumer' \
    "Apache's five commands" five_commands \
    spring-kafka-test 'java -cp "$work/spring/classes:$work/spring/lib/*" TenRecords | grep Message_10'
memory "lab, peak memory" "$lab" lesson basic first-consumer
