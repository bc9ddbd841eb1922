#!/usr/bin/env bash
# From no broker to ten records read: the lab, Apache's five commands, and Spring's embedded broker.
# shellcheck source=benchmarks/common.sh disable=SC2016
. "$(dirname "$0")/common.sh"
peer apache
peer spring

five_commands() {
    set -e
    local address=127.0.0.1:19192 data
    data=$(mktemp -d)
    cat >"$data/server.properties" <<END
process.roles=broker,controller
node.id=1
controller.quorum.bootstrap.servers=127.0.0.1:19193
listeners=PLAINTEXT://$address,CONTROLLER://127.0.0.1:19193
controller.listener.names=CONTROLLER
log.dirs=$data/logs
offsets.topic.replication.factor=1
END
    (apache -Xmx256M kafka.tools.StorageTool format --standalone -t a2Fma2EtY29uc3VtZXItbA -c "$data/server.properties")
    apache "-Xmx1G -Xms1G" kafka.Kafka "$data/server.properties" &
    # shellcheck disable=SC2064
    trap "kill -9 $!; wait; rm -rf '$data'" EXIT
    until (: <>/dev/tcp/127.0.0.1/19192) 2>/dev/null; do kill -0 $!; sleep 0.02; done
    (apache -Xmx256M org.apache.kafka.tools.TopicCommand --bootstrap-server $address --create --topic t)
    seq 10 | apache -Xmx512M org.apache.kafka.tools.ConsoleProducer --bootstrap-server $address --topic t
    apache -Xmx512M org.apache.kafka.tools.consumer.ConsoleConsumer --bootstrap-server $address --topic t \
        --from-beginning --max-messages 10 | grep -x 10
}
export -f five_commands

race "No broker to ten records read" 7 \
    lab '"$lab" lesson basic first-consumer' \
    "Apache's five commands" five_commands \
    spring-kafka-test 'java -cp "$work/spring/classes:$work/spring/lib/*" TenRecords | grep Message_10'
memory "lab, peak memory" "$lab" lesson basic first-consumer

# A clone of the last commit, with Maven's cache warm.
export clone=$work/clone
before_each='rm -rf "$clone"; git clone -q "$here/.." "$clone"' \
    race "From a fresh clone" 2 "first run" '"$clone/lab" lesson basic first-consumer'
race "After an edit" 5 \
    unchanged '"$clone/lab" lesson basic first-consumer' \
    edited 'echo "// $RANDOM" >>"$clone/consumer-basic/src/main/java/kafkalab/basic/SampleConsumer.java"
            "$clone/lab" lesson basic first-consumer'
rm -rf "$clone"
