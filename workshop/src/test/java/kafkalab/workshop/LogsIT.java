package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kafkalab.broker.Ports;
import kafkalab.course.Lab;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(BrokerExtension.class)
class LogsIT {
    @TempDir
    Path folder;

    private Path programWithNoBroker() throws IOException {
        return Files.writeString(folder.resolve("Mine.java"), """
                public class Mine {
                    public static void main(String[] args) throws Exception {
                        org.slf4j.LoggerFactory.getLogger("kafkalab.Mine").info("Starting");
                        org.apache.kafka.clients.admin.Admin.create(
                                java.util.Map.of("bootstrap.servers", "127.0.0.1:%d")).listTopics().names().get();
                    }
                }""".formatted(Ports.free()));
    }

    private static void logsByTheFile(ProcessBuilder command) {
        try (var run = new Run(command)) {
            run.awaitText("could not be established");
            assertThat(run.out()).isEmpty();
            assertThat(run.err())
                    .contains("INFO Mine - Starting", "WARN NetworkClient - ")
                    .doesNotContain("AdminClientConfig values", "SLF4J");
        }
    }

    @Test
    void aProgramRunByItselfShowsItsOwnLinesAndKafkasWarnings() throws IOException {
        logsByTheFile(Run.java(programWithNoBroker()));
    }

    @Test
    void soDoesAnOwnFileEvenWithOtherLoggersOnTheClassPath() throws IOException {
        var services = Files.createDirectories(folder.resolve("theirs/META-INF/services"));
        Files.writeString(
                services.resolve("org.slf4j.spi.SLF4JServiceProvider"),
                "org.slf4j.helpers.NOP_FallbackServiceProvider");
        Files.writeString(folder.resolve("theirs/log4j2.xml"), "<Configuration/>");
        var command = Run.labIn(Project.HOME, "run", programWithNoBroker());
        command.environment().put("CLASSPATH", folder.resolve("theirs").toString());
        logsByTheFile(command);
    }

    @Test
    void labRunShowsAnExamplesLinesButNotKafkas(Lab lab) {
        var topic = lab.topic("no-orders", 1);
        var reach = "--topic " + topic + " --bootstrap-server " + lab.clientSettings();
        Run.lab("produce", reach).type("no order\n").exits(0);
        try (var run = Run.lab("run DeadLetterConsumer --group", lab.group("logs"), reach)) {
            assertThat(run.awaitText("WARN DeadLetterConsumer - ").err()).doesNotContain("INFO", "NetworkClient");
        }
    }

    @Test
    void otherCommandsStartLog4jOnlyWithVerbose() throws IOException {
        var loaded = folder.resolve("classes.txt");
        var step = "kafkalab.workshop.Main lesson basic first-consumer";

        var quiet = new Run(Run.java("-Xlog:class+load:file=" + loaded, step)).exits(0);
        assertThat(quiet.err()).doesNotContain("INFO", "WARN", "SLF4J", "Log4j");
        assertThat(Files.readString(loaded))
                .contains("kafka.server.KafkaRaftServer ")
                .doesNotContain("ConsoleAppender");

        assertThat(Run.lab("lesson basic first-consumer --verbose").exits(0).err())
                .contains("INFO", "ConsumerConfig values", "Kafka Server started");
    }
}
