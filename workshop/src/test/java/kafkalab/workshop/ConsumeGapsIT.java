package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.OldInterceptor;
import kafkalab.testing.Run;
import kafkalab.tools.consume.ConsumeCommand;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where lab consume starts and goes on, above all when the offset that it wants is not there. */
@ExtendWith(BrokerExtension.class)
class ConsumeGapsIT {
    private static final String OFFSETS = "--property print.offset=true --property print.value=false";

    private Lab lab;
    private String topic;
    private String group;

    @BeforeEach
    void makeTopic(Lab given) {
        lab = given;
        topic = lab.topic("in", 1);
        group = lab.group("g");
    }

    private Run consume(Object... options) {
        return lab.closeLater(Run.lab(Stream.concat(
                        Stream.of("consume", OFFSETS, "--bootstrap-server", lab.clientSettings()), Stream.of(options))
                .toArray()));
    }

    private void fill(String name, int count) {
        Generator.fill(lab.clientSettings(), name, Feed.MESSAGES, count);
    }

    private void deleteBefore(long offset) {
        Await.result(lab.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                .all());
    }

    private static List<Long> printed(Run run) {
        return run.out()
                .lines()
                .map(line -> Long.valueOf(line.replaceAll("Offset:|\t.*", "")))
                .toList();
    }

    private static List<Long> range(long first, long end) {
        return LongStream.range(first, end).boxed().toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"group.protocol=classic", "group.protocol=consumer", "auto.offset.reset=latest"})
    void aCommitThatRetentionHasPassedGoesOnFromTheOldestRecord(String setting) {
        var other = lab.topic("in-too", 1);
        fill(topic, 100);
        fill(other, 3);
        lab.groups().commit(group, topic, Map.of(0, 10L));
        lab.groups().commit(group, other, Map.of(0, 2L));
        deleteBefore(50);

        var run = consume(
                        "--exit-at-end --include", topic + "|" + other, "--group", group, "--command-property", setting)
                .exits(0);

        assertThat(printed(run)).hasSize(51).containsAll(range(50, 100)).contains(2L);
        assertThat(run.err()).containsOnlyOnce("Offsets 10-49 of partition 0 of topic " + topic);
        assertThat(run.err()).doesNotContain(other);
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 100L));
    }

    @Test
    void withResetNoneAGapIsAnErrorAndTheGroupStays() {
        fill(topic, 100);
        lab.groups().commit(group, topic, Map.of(0, 10L));
        deleteBefore(50);
        assertThat(consume("--topic", topic, "--group", group, "--command-property auto.offset.reset=none")
                        .fails(1))
                .contains("Offsets 10-49", "auto.offset.reset=none");
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 10L));
    }

    @Test
    void aCommitBeyondTheEndGoesOnFromTheOldestRecord() {
        fill(topic, 5);
        var commit = Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(100, Optional.of(0), ""));
        Await.result(lab.admin().alterConsumerGroupOffsets(group, commit).all());

        var run = consume("--exit-at-end --topic", topic, "--group", group).exits(0);

        assertThat(printed(run)).isEqualTo(range(0, 5));
        assertThat(run.err()).contains("Offset 100 is beyond the end");
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 5L));
    }

    @Test
    void aCommitAmongOpenTransactionsIsNotBeyondTheEnd() {
        fill(topic, 2);
        var settings = lab.clientSettings().with("transactional.id", topic).properties();
        var writer = lab.closeLater(new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer()));
        writer.initTransactions();
        writer.beginTransaction();
        Await.result(writer.send(new ProducerRecord<>(topic, "open")));
        lab.groups().commit(group, topic, Map.of(0, 3L));

        var run = consume("--exit-at-end --isolation-level read_committed --topic", topic, "--group", group);

        assertThat(run.exits(0).out()).isEmpty();
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 3L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --partition 0", " --group GROUP --command-property group.protocol=consumer"})
    void aReaderThatRetentionOvertakesGoesOnFromTheOldestRecord(String options) {
        fill(topic, 1);
        var run = HeldReader.start(lab, "--topic " + topic + options.replace("GROUP", group) + " --max-messages 11")
                .awaitText("Started at the end");
        fill(topic, 1);
        HeldReader.awaitHeld(run);
        // The reader fetches at most one batch ahead, so it may yet get offset 2, but no more.
        fill(topic, 1);
        fill(topic, 47);
        fill(topic, 50);
        deleteBefore(50);

        var offsets = printed(run.exits(0));
        int firstGone = offsets.indexOf(50L) + 1;
        assertThat(firstGone).isBetween(2, 3);
        assertThat(offsets).startsWith(1L).endsWith(range(50, 62 - firstGone).toArray(Long[]::new));
        assertThat(run.err()).containsOnlyOnce("Offsets " + firstGone + "-49 of partition 0");
    }

    @Test
    void byDurationStillChoosesTheStart() {
        lab.topics().grow(topic, 2);
        var settings = lab.clientSettings().properties();
        var writer = lab.closeLater(new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer()));
        long yesterday = System.currentTimeMillis() - Duration.ofDays(1).toMillis();
        Await.result(writer.send(new ProducerRecord<>(topic, 0, yesterday, "k", "old")));
        Await.result(writer.send(new ProducerRecord<>(topic, 1, yesterday, "k", "old")));
        Await.result(writer.send(new ProducerRecord<>(topic, 0, "k", "new")));

        var run = consume("--exit-at-end --command-property auto.offset.reset=by_duration:PT1H --topic", topic);

        assertThat(printed(run.exits(0))).containsExactly(1L);
    }

    @Test
    void anApplicationsFileMovesItsGroupOnlyAsFarAsWasPrinted(@TempDir Path folder) throws IOException {
        fill(topic, 100);
        lab.groups().commit(group, topic, Map.of(0, 10L));
        var file = Files.writeString(
                folder.resolve("app"), "group.id=" + group + "\nenable.auto.commit=true\nmax.poll.records=500");

        consume("--partition 0 --offset 50 --exit-at-end --topic", topic, "--command-config", file)
                .exits(0);
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 10L));

        assertThat(consume("--max-messages 5 --topic", topic, "--command-config", file)
                        .exits(0)
                        .err())
                .contains("Joining group " + group);
        assertThat(commit()).isEqualTo(new OffsetAndMetadata(15, Optional.of(0), ""));
    }

    private OffsetAndMetadata commit() {
        return Await.result(lab.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .get(new TopicPartition(topic, 0));
    }

    @Test
    void anInterceptorThatDropsTheNextOffsetsChangesNothing() {
        var writer = lab.closeLater(
                new Generator(lab.clientSettings().with("transactional.id", topic), topic, Feed.MESSAGES));
        writer.sendInTransaction(3, true);
        lab.await(
                "the marker",
                () -> lab.topics().offsets(topic, OffsetSpec.latest()).get(0) == 4);

        var run = lab.closeLater(new Run(Run.java(
                ConsumeCommand.class.getName(),
                OFFSETS,
                "--from-beginning --exit-at-end --topic " + topic + " --group " + group,
                "--bootstrap-server " + lab.clientSettings(),
                "--command-property interceptor.classes=" + OldInterceptor.class.getName())));

        assertThat(printed(run.exits(0))).isEqualTo(range(0, 3));
        assertThat(commit().offset()).isEqualTo(4);
    }
}
