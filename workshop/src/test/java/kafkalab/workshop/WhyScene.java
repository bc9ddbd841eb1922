package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import kafkalab.broker.Cluster;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.Lab;
import kafkalab.course.LessonCluster;
import kafkalab.course.Protocol;
import kafkalab.course.Report;
import kafkalab.group.GroupMember;
import kafkalab.producer.data.Generator;
import kafkalab.testing.Run;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A topic and a group on a broker with stock timings. These tests mostly wait, so they run side by side. */
@Execution(ExecutionMode.CONCURRENT)
abstract class WhyScene {
    private static final LessonCluster STOCK = LessonCluster.on(
            Cluster.throwaway(1, node -> node.put("transaction.state.log.num.partitions", "1"))
                    .clientSettings(),
            true);

    final Lab lab = new Lab(STOCK, Protocol.CLASSIC, new Report(System.out));
    final String group = lab.group("g");
    String topic;

    @AfterEach
    void endTheScene() {
        lab.close();
    }

    Generator fill(int partitions, int records) {
        topic = lab.topic("orders", partitions);
        var generator = Generator.orders(lab, topic);
        generator.send(records);
        return generator;
    }

    void feed(Generator generator, double perSecond) {
        lab.start(() -> generator.sendSteadily(perSecond), generator::shutdown);
    }

    /** The client's own timings, too. */
    ClientSettings settings(String name) {
        return STOCK.clientSettings().with("group.id", group).with("client.id", name);
    }

    void member(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var member = new GroupMember(settings.properties(), topic, handler, change -> {});
        lab.start(member, member::shutdown);
    }

    /** A consumer that polls without end, with auto commit unless the settings say otherwise. */
    void bare(
            ClientSettings settings,
            Consumer<KafkaConsumer<String, String>> subscription,
            Consumer<KafkaConsumer<String, String>> eachPoll) {
        var stopping = new AtomicBoolean();
        var all = settings.withDefaults(Map.of("auto.offset.reset", "earliest")).properties();
        lab.start(
                () -> {
                    try (var consumer = new KafkaConsumer<>(all, new StringDeserializer(), new StringDeserializer())) {
                        subscription.accept(consumer);
                        while (!stopping.get()) {
                            eachPoll.accept(consumer);
                        }
                    }
                },
                () -> stopping.set(true));
    }

    static void poll(KafkaConsumer<String, String> consumer) {
        consumer.poll(Duration.ofMillis(100));
    }

    void awaitACommit() {
        lab.await("a commit", () -> !lab.groups().committed(group, topic).isEmpty());
    }

    KafkaProducer<String, String> inTransaction() {
        var settings = lab.clientSettings()
                .with("transactional.id", topic)
                .with("transaction.timeout.ms", 600_000)
                .properties();
        var producer = lab.closeLater(new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer()));
        producer.initTransactions();
        producer.beginTransaction();
        return producer;
    }

    String why(int exitCode) {
        return why(exitCode, "--bootstrap-server", lab.clientSettings());
    }

    /** What it printed, on one line. Whatever it finds, it offers no command that changes offsets unasked. */
    String why(int exitCode, Object... reach) {
        var run =
                Run.lab("why --topic", topic, "--group", group, List.of(reach)).exits(exitCode);
        assertThat(run.err()).doesNotContain("\tat ");
        assertThat(run.out().lines().filter(line -> !line.contains("./lab ")))
                .allMatch(line -> line.length() <= Terminal.WIDTH);
        assertThat(run.out().lines().filter(line -> line.contains("./lab ")))
                .noneMatch(line -> line.contains("--execute"));
        if (exitCode != 0) {
            assertThat(run.out()).doesNotContain("healthy");
        }
        return run.out().replaceAll("\\s+", " ");
    }

    /** Runs the last command of an answer, as the user would paste it. */
    static Run paste(String answer) {
        return Run.lab(answer.substring(answer.lastIndexOf("./lab ") + "./lab ".length()))
                .exits(0);
    }
}
