package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import kafkalab.broker.Ports;
import kafkalab.client.time.Await;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** All of docker-compose.yml that can be tested without Docker: the broker that its variables make. */
@EnabledOnOs({OS.LINUX, OS.MAC})
@Tag("tools")
class ComposeIT {
    @TempDir
    Path folder;

    @Test
    void lessonOneRunsOnTheBrokerThatItsVariablesMake() throws IOException {
        Map<String, Map<String, Map<String, Object>>> compose =
                new Yaml().load(Files.readString(Project.HOME.resolve("docker-compose.yml")));
        var service = compose.get("services").get("kafka");
        assertThat(service.get("ports")).isEqualTo(List.of("127.0.0.1:9092:9092"));

        var ports = Map.of("9092", Ports.free(), "9093", Ports.free(), "19092", Ports.free());
        var defaults = Files.createDirectory(folder.resolve("defaults"));
        for (var name : List.of("server.properties", "log4j2.yaml", "tools-log4j2.yaml")) {
            Files.createFile(defaults.resolve(name));
        }
        var config = Files.createDirectory(folder.resolve("config"));
        var wrapper = Run.java(
                "kafka.docker.KafkaDockerWrapper setup --default-configs-dir",
                defaults,
                "--mounted-configs-dir",
                folder.resolve("none"),
                "--final-configs-dir",
                config);
        ((Map<?, ?>) service.get("environment"))
                .forEach((name, value) -> wrapper.environment()
                        .put(
                                name.toString(),
                                Pattern.compile("[\\w.]*:(\\d{4,5})")
                                        .matcher(value.toString())
                                        .replaceAll(address -> Ports.address(ports.get(address.group(1))))
                                        .replace(
                                                "/var/lib/kafka/data",
                                                folder.resolve("data").toString())));
        new Run(wrapper).exits(0);

        try (var broker = new Run(Run.java("kafka.Kafka", config.resolve("server.properties")))) {
            var address = Ports.address(ports.get("9092"));
            assertThat(Await.until(
                            Duration.ofMinutes(1),
                            () -> Run.lab("topics --list --bootstrap-server", address)
                                            .exitCode()
                                    == 0))
                    .as(broker::err)
                    .isTrue();
            assertThat(Run.lab("lesson basic --bootstrap-server", address)
                            .exits(0)
                            .out())
                    .contains("All 7 steps held");
        }
    }
}
