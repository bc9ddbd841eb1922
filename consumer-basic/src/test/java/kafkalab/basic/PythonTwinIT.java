package kafkalab.basic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import kafkalab.course.Lab;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Run;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("tools")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@ExtendWith(BrokerExtension.class)
class PythonTwinIT {
    private Lab lab;
    private String topic;
    private String group;
    private ProcessBuilder twin;

    @BeforeEach
    void writeItsProperties(Lab lab, @TempDir Path folder) throws IOException {
        this.lab = lab;
        topic = lab.topic("twin", 1);
        group = lab.group("python");
        var file = Files.writeString(
                folder.resolve("consumer.properties"),
                "topic.name=%s\nbootstrap.servers=%s\ngroup.id=%s\nauto.offset.reset=earliest\n"
                        .formatted(topic, lab.clientSettings(), group));
        twin = new ProcessBuilder("/usr/bin/python3", "python/consumer_demo.py", file.toString());
    }

    @Test
    void itPrintsWhatConsumerDemoPrints() throws IOException {
        var generator = Generator.orders(lab, topic);
        generator.send("ada", "one");
        generator.send(null, null);

        var python = lab.closeLater(new Run(twin));
        python.awaitText("offset=1").interrupt().exits(0);

        assertThat(python.out().lines())
                .containsExactly(
                        ConsumerDemo.describe(new ConsumerRecord<>(topic, 0, 0, "ada", "one")),
                        ConsumerDemo.describe(new ConsumerRecord<>(topic, 0, 1, null, null)));
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 2L));
        assertThat(lab.groups().members(group)).isEmpty();
    }

    @Test
    void itCommitsNothingThatItCouldNotPrint() throws Exception {
        var python = stuckInItsFirstRecord();
        python.getInputStream().close();

        assertThat(python.waitFor()).isNotZero();
        assertThat(python.errorReader(UTF_8).lines()).anyMatch(line -> line.contains("The output was closed"));
        assertThat(lab.groups().committed(group, topic)).isEmpty();
    }

    @Test
    void itGoesOnWhenItsCommitIsRefused() throws IOException {
        var python = stuckInItsFirstRecord();
        lab.groups().evictAll(group);
        var unused = CompletableFuture.supplyAsync(
                () -> python.inputReader(UTF_8).lines().count());

        assertThat(python.errorReader(UTF_8).readLine()).contains("this batch may come again");
        lab.awaitNoLag(group, topic);
    }

    /** The record is larger than a pipe holds, so printing it waits for us to read. */
    private Process stuckInItsFirstRecord() throws IOException {
        Generator.orders(lab, topic).send("ada", "x".repeat(500_000));
        var python = twin.start();
        lab.closeLater(python::destroyForcibly);
        assertThat(python.getInputStream().read()).isEqualTo('k');
        return python;
    }
}
