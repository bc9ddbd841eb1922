package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.List;
import java.util.Map;
import kafkalab.broker.Tuning;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(BrokerExtension.class)
@Tag("tools")
class ApacheToolsIT {
    private static ProcessBuilder command(Lab lab, String words) {
        return Run.labIn(Project.HOME, words, "--bootstrap-server", lab.clientSettings());
    }

    private static Run start(Lab lab, String words) {
        return lab.closeLater(new Run(command(lab, words)));
    }

    @Test
    void theyKeepTheirFlagsAndGetHonestExitCodes(Lab lab) {
        var topic = lab.group("by-hand");
        start(lab, "topics --create --partitions 2 --topic " + topic).exits(0);
        assertThat(start(lab, "topics --describe --topic " + topic).exits(0).out())
                .contains("PartitionCount: 2");
        assertThat(start(lab, "topics --create --topic " + topic).fails(1)).contains("already exists");
        assertThat(start(lab, "topics --create --topic").fails(1)).hasLineCount(1);
        var nobody = start(lab, "groups --describe --group nobody");
        assertThat(nobody.fails(1)).contains("nobody");
        assertThat(nobody.out()).isEmpty();
        assertThat(start(lab, "groups --delete --group nobody").fails(1)).contains("failed");
        assertThat(start(lab, "groups --describe").fails(2)).contains("--help");
        assertThat(Run.lab("groups --help").exits(0).out()).contains("--reset-offsets");
    }

    @Test
    void aNameThatLooksLikeAnErrorIsAResult(Lab lab) {
        lab.ownCluster("it needs exact names", 1, Tuning::quick);
        var topics = List.of("Errors", "com.acme.PaymentException");
        var groups = List.of("ErrorHandler", "Error: Consumer group 'x' does not exist.", "  at home");
        topics.forEach(topic -> lab.topics().create(topic, 1, Map.of()));
        groups.forEach(group -> lab.groups().commit(group, "Errors", Map.of(0, 0L)));

        assertThat(start(lab, "topics --list").exits(0).out().lines()).containsAll(topics);
        assertThat(start(lab, "groups --list").exits(0).out().lines()).containsExactlyInAnyOrderElementsOf(groups);
        assertThat(start(lab, "groups --describe --group ErrorHandler").exits(0).out())
                .containsPattern("ErrorHandler +Errors +0");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void noCommandTakesAClosedPipeForAFullDisk(Lab lab) {
        var topic = lab.topic("piped", 1);
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 3);
        for (var words : List.of("topics --list", "run SnapshotReader --topic " + topic, "generate --topic " + topic)) {
            assertThat(Shell.intoClosedPipe(command(lab, words)).exits(0).err()).doesNotContain("output");
            assertThat(new Run(command(lab, words).redirectOutput(new File("/dev/full"))).fails(1))
                    .contains("Cannot write the output");
        }
        assertThat(Shell.intoClosedPipe(command(lab, "groups --delete --group nobody"))
                        .fails(1))
                .contains("failed");
    }
}
