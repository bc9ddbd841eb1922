package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.course.Report;
import kafkalab.producer.cli.GenerateCommand;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lab under the JVM options and the locales that people have set for other reasons. */
@ExtendWith(BrokerExtension.class)
class EnvironmentIT {
    private static Run lab(String variable, String value, Object... words) {
        var command = Run.labIn(Project.HOME, words);
        command.environment().put(variable, value);
        return new Run(command);
    }

    /** The shell makes the bytes, so that this JVM's own locale plays no part. */
    private static Run shell(String locale, String script, Object... arguments) {
        var command = new ProcessBuilder("sh", "-c", script, "sh");
        List.of(arguments).forEach(argument -> command.command().add(argument.toString()));
        command.environment().put("LC_ALL", locale);
        return new Run(command);
    }

    @Test
    @Tag("tools")
    void aStepWithChildProcessesRunsUnderAnotherCollectorAndASmallHeap() {
        var run = lab("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -Xmx128m", "lesson console one-partition");
        assertThat(run.exits(0).out()).contains(Report.HOLDS).doesNotContain("Picked up");
    }

    @Tag("tools")
    @ParameterizedTest
    @CsvSource({
        "JAVA_TOOL_OPTIONS, -Xmx128m",
        "JDK_JAVA_OPTIONS, -XX:+UseParallelGC -Xms512m",
        "_JAVA_OPTIONS, -XX:+UseZGC -XX:MaxHeapSize=512m"
    })
    void everyVariableIsHonouredByTheChildrenToo(String variable, String options) {
        assertThat(lab(variable, options, "lesson manual-commit crash").exits(0).out())
                .contains(Report.HOLDS);
    }

    @ParameterizedTest
    @CsvSource({"-Xmx48m, Raise -Xmx in JAVA_TOOL_OPTIONS", "-XX:+UseConcMarkSweepGC, unset JAVA_TOOL_OPTIONS"})
    @Tag("tools")
    void optionsThatCannotWorkGetTheirCure(String options, String cure) {
        assertThat(lab("JAVA_TOOL_OPTIONS", options, "lesson").fails(1)).contains(cure);
    }

    @ParameterizedTest
    @CsvSource({"C", "xx_XX.UTF-8"})
    @EnabledOnOs(OS.LINUX)
    void aGroupKeepsItsNameInALocaleWithoutItsLetters(String locale, Lab lab) {
        var topic = lab.topic("locale", 1);
        Run.lab("generate --topic", topic, "--bootstrap-server", lab.clientSettings())
                .exits(0);
        var script = "\"$1\"/lab consume --topic $2 --bootstrap-server $3 --from-beginning --max-messages 1"
                + " --group \"$2-$(printf 'gr\\303\\274ppe')\"";

        shell(locale, script, Project.HOME, topic, lab.clientSettings()).exits(0);

        assertThat(Await.result(lab.admin().listGroups().all()))
                .anyMatch(group -> group.groupId().equals(topic + "-grüppe"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withoutTheScriptGarbledLettersAreRefused() {
        var java = Run.java(GenerateCommand.class.getName());
        java.command().addAll(0, List.of("sh", "-c", "\"$@\" --topic \"$(printf 'gr\\303\\274n')\"", "sh"));
        java.environment().put("LC_ALL", "C");
        assertThat(new Run(java).fails(2)).contains("LC_ALL to a UTF-8 locale");
    }

    @Test
    @Tag("tools")
    @EnabledOnOs(OS.LINUX)
    void aFirstRunWorksInAFolderWithUmlautsUnderTheCLocaleAndOptions(@TempDir Path folder) throws IOException {
        Project.copyTo(Files.createDirectory(folder.resolve("copy")));
        var script = """
                cd "$1" && name=$(printf 'Zo\\303\\253 M\\303\\274ller') && mv copy "$name" && cd "$name" || exit 9
                export JAVA_TOOL_OPTIONS='-XX:+UseG1GC -Xmx128m'
                ./lab lesson console one-partition; code=$?
                cd .. && mv "$name" copy && exit $code""";
        assertThat(shell("C", script, folder).exits(0).out()).contains(Report.HOLDS);
    }
}
