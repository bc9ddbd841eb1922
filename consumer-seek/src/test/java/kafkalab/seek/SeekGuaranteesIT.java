package kafkalab.seek;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import kafkalab.client.time.Await;
import kafkalab.course.ExampleThread;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.OldInterceptor;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples keep what their headers promise when they are given another service's properties file. */
@ExtendWith(BrokerExtension.class)
class SeekGuaranteesIT {
    private final List<Long> offsets = new CopyOnWriteArrayList<>();
    private final Consumer<ConsumerRecord<String, String>> noteOffset = record -> offsets.add(record.offset());
    private Lab lab;
    private String topic;
    private String billing;

    @BeforeEach
    void billingHasReadTwoOfTenOrders(Lab lab) {
        this.lab = lab;
        topic = lab.topic("orders", 1);
        billing = lab.group("billing");
        var orders = Generator.orders(lab, topic);
        for (int order = 0; order < 10; order++) {
            orders.send(1);
        }
        lab.groups().commit(billing, topic, Map.of(0, 2L));
    }

    private Properties hostile(Protocol protocol) {
        return lab.member(billing, protocol)
                .with("enable.auto.commit", true)
                .with("auto.commit.interval.ms", 1)
                .with("auto.offset.reset", "latest")
                .with("isolation.level", "read_uncommitted")
                .with("interceptor.classes", OldInterceptor.class.getName())
                .with("max.partition.fetch.bytes", 1)
                .properties();
    }

    private ExampleThread start(String name, Protocol protocol, Consumer<ConsumerRecord<String, String>> handler) {
        var settings = hostile(protocol);
        return switch (name) {
            case "PartitionReader" ->
                start(new PartitionReader(settings, topic, 0, handler), PartitionReader::shutdown);
            case "OffsetReader" -> start(new OffsetReader(settings, topic, 0, 0, handler), OffsetReader::shutdown);
            case "TailReader" -> start(new TailReader(settings, topic, 0, 10, handler), TailReader::shutdown);
            case "TimeReader" -> start(new TimeReader(settings, topic, Instant.EPOCH, handler), TimeReader::shutdown);
            case "SnapshotReader" -> start(new SnapshotReader(settings, topic, handler), SnapshotReader::shutdown);
            case "ReplayMember" -> start(new ReplayMember(settings, topic, handler), ReplayMember::shutdown);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private <T extends Runnable> ExampleThread start(T example, Consumer<T> shutdown) {
        return lab.attempt(example, () -> shutdown.accept(example));
    }

    @ParameterizedTest
    @ValueSource(strings = {"PartitionReader", "OffsetReader", "TailReader", "TimeReader", "SnapshotReader"})
    void aReaderMovesNoGroup(String name) {
        for (var protocol : Protocol.values()) {
            offsets.clear();
            var reader = start(name, protocol, noteOffset);
            lab.awaitRecords(10, offsets);
            reader.stop();

            assertThat(reader.failure()).isEmpty();
            assertThat(lab.groups().committed(billing, topic)).isEqualTo(Map.of(0, 2L));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"PartitionReader", "TailReader", "TimeReader", "SnapshotReader", "ReplayMember"})
    void overtakenByRetentionItGoesOnWithTheOldestRecordLeft(String name) {
        var gate = lab.gate();
        start(name, Protocol.CLASSIC, noteOffset.andThen(record -> gate.pass()));
        lab.awaitRecords(1, offsets);
        deleteBefore(7);
        gate.open();

        lab.await("the last record", () -> offsets.contains(9L));
        assertThat(offsets).endsWith(7L, 8L, 9L).doesNotContain(6L);
    }

    @Test
    void offsetReaderThrowsAtAnOffsetThatIsGone() {
        deleteBefore(7);
        var reader = start("OffsetReader", Protocol.CLASSIC, noteOffset);
        lab.await("the reader to end", reader::hasEnded);
        assertThat(reader.failure()).containsInstanceOf(OffsetOutOfRangeException.class);
    }

    @Test
    void snapshotReaderLeavesOutAbortedRecords() {
        lab.closeLater(new Generator(lab.clientSettings().with("transactional.id", topic), topic, Feed.ORDERS))
                .sendInTransaction(3, false);
        lab.await(
                "the marker",
                () -> lab.topics().offsets(topic, OffsetSpec.latest()).equals(Map.of(0, 14L)));
        lab.await("the reader to end", start("SnapshotReader", Protocol.CLASSIC, noteOffset)::hasEnded);
        assertThat(offsets).hasSize(10).endsWith(9L);
    }

    @ParameterizedTest
    @EnumSource
    void replayMemberCommitsWhatItHandledAndNoMore(Protocol protocol) {
        var member = start("ReplayMember", protocol, record -> {
            if (record.offset() == 5) {
                throw new IllegalStateException("five");
            }
        });
        lab.await("the member to end", member::hasEnded);

        assertThat(member.failure().orElseThrow()).hasMessage("five");
        assertThat(commit().offset()).isEqualTo(5);
        assertThat(commit().leaderEpoch()).isPresent();
    }

    @Test
    void aRewindKeepsTheLeaderEpoch() throws Exception {
        GroupRewinder.rewind(lab.admin(), billing, topic, Instant.EPOCH);
        assertThat(commit()).isEqualTo(new OffsetAndMetadata(0, Optional.of(0), ""));
        GroupRewinder.rewind(lab.admin(), billing, topic, Instant.now().plus(Duration.ofHours(1)));
        assertThat(commit()).isEqualTo(new OffsetAndMetadata(10, Optional.of(0), ""));
    }

    private OffsetAndMetadata commit() {
        return Await.result(lab.admin().listConsumerGroupOffsets(billing).partitionsToOffsetAndMetadata())
                .get(new TopicPartition(topic, 0));
    }

    private void deleteBefore(long offset) {
        Await.result(lab.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                .all());
    }
}
