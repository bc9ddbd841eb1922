package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import kafkalab.broker.Cluster;
import kafkalab.broker.SecureListener;
import kafkalab.broker.Tuning;
import kafkalab.course.command.LearnerCode;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A login class in a jar of the user's, as MSK and OAuth need. */
@Tag("tools")
class ClassPathIT {
    @TempDir
    static Path folder;

    private static Cluster cluster;
    private static Path settings;
    private static String classPath;

    @BeforeAll
    static void makeTheJarAndABrokerThatWantsALogin() throws Exception {
        var login = compile("Login", """
                package com.acme;
                public class Login extends org.apache.kafka.common.security.plain.PlainLoginModule {}""");
        var jars = Files.createDirectory(folder.resolve("my jars"));
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jars.resolve("acme.jar").toString(), "-C", login.toString(), "com");
        var stale = compile("Mine", "public class Mine { public static void main(String[] args) {} }");
        classPath = stale + File.pathSeparator + jars + File.separator + "*";

        var secure = new SecureListener();
        cluster = Cluster.throwaway(1, node -> {
            Tuning.quick(node);
            secure.addTo(node);
        });
        settings = Files.write(
                folder.resolve("client.properties"),
                secure.clientSettings(secure.secret()).entrySet().stream()
                        .map(line -> line.toString().replaceAll("[\\w.]+PlainLoginModule", "com.acme.Login"))
                        .toList());
        lab("generate --command-config", settings).exits(0);
    }

    @AfterAll
    static void stopTheBroker() {
        cluster.close();
    }

    private static Path compile(String name, String code) throws IOException {
        var source = Files.writeString(folder.resolve(name + ".java"), code);
        return LearnerCode.compile(source, Files.createDirectory(folder.resolve(name)))
                .classes();
    }

    private static Run lab(Object... words) {
        var command = Run.labIn(Project.HOME, words);
        command.environment().put("CLASSPATH", classPath);
        return new Run(command);
    }

    /** The lesson's step logs in from child processes. */
    @ParameterizedTest
    @CsvSource({
        "topics --list, testTopic",
        "consume --topic testTopic --from-beginning --exit-at-end, Message_10",
        "lesson console one-partition, [ok]"
    })
    void commandsLogInWithIt(String command, String printed) {
        assertThat(lab(command, "--command-config", settings).exits(0).out()).contains(printed);
    }

    @Test
    void ownCodeCompilesAndRunsAgainstItAndBeatsAnOldCopyOfItself() throws IOException {
        var source = Files.writeString(folder.resolve("Mine.java"), """
                public class Mine {
                    public static void main(String[] args) {
                        System.out.println(new com.acme.Login().getClass().getName());
                    }
                }""");
        assertThat(lab("run", source).exits(0).out()).isEqualTo("com.acme.Login\n");
        assertThat(Run.lab("run", source).fails(1)).contains("put its jar on CLASSPATH");
    }

    @Test
    void withoutTheJarTheLoginClassIsNamed() {
        assertThat(Run.lab("topics --list --command-config", settings).fails(1))
                .contains("There is no class com.acme.Login.", "on CLASSPATH");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sasl.client.callback.handler.class", "interceptor.classes"})
    void aMissingClassInASettingIsNamed(String setting) {
        var property = List.of("--command-property", setting + "=com.acme.Gone");
        assertThat(lab("generate --command-config", settings, property).fails(1))
                .contains("There is no class com.acme.Gone.", "on CLASSPATH");
    }
}
