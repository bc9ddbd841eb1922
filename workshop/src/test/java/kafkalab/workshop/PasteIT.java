package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The commands that the lab offers, pasted into a real shell. */
@ExtendWith(BrokerExtension.class)
@EnabledOnOs({OS.LINUX, OS.MAC})
class PasteIT {
    /** Never runs a command that would go to the default address. */
    private static Run paste(Lab lab, String message) {
        assertThat(message).contains("--bootstrap-server " + lab.clientSettings());
        return Shell.paste(message).exits(0);
    }

    @Test
    void theRewindMovesThatGroupOnThatClusterForTheTopicsThatWereRead(Lab lab, @TempDir Path folder)
            throws IOException {
        var read = lab.topic("read", 1);
        var other = lab.topic("other", 1);
        var group = lab.group("g") + " it's $HOME";
        for (var topic : List.of(read, other)) {
            Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 3);
            lab.groups().commit(group, topic, Map.of(0, 3L));
        }
        var file = Files.writeString(folder.resolve("my cluster"), "bootstrap.servers=" + lab.clientSettings());

        var run = Run.lab("consume --exit-at-end --include", read, List.of("--group", group), "--command-config", file);
        assertThat(run.exits(0).err()).contains("--command-config '" + file + "'");
        paste(lab, run.err());

        assertThat(lab.groups().committed(group, read)).isEqualTo(Map.of(0, 0L));
        assertThat(lab.groups().committed(group, other)).isEqualTo(Map.of(0, 3L));
    }

    @Test
    void theCureForAMissingTopicMakesThatTopicOnThatCluster(Lab lab) {
        var topic = lab.group("missing");
        paste(
                lab,
                Run.lab("run SnapshotReader --topic", topic, "--bootstrap-server", lab.clientSettings())
                        .fails(1));
        assertThat(lab.topics().partitions(topic)).isNotEmpty();
    }

    @Test
    void aSecretIsLeftOutAndTheRestOfTheLoginIsKept(Lab lab) {
        var answer = Run.lab(
                        "why --topic",
                        lab.group("missing"),
                        "--bootstrap-server",
                        lab.clientSettings(),
                        "--command-property security.protocol=PLAINTEXT --command-property ssl.key.password=hunter2")
                .exits(1)
                .out();
        assertThat(answer)
                .contains("--command-property security.protocol=PLAINTEXT", "ssl.key.password=...")
                .doesNotContain("hunter2");
    }
}
