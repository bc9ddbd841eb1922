package kafkalab.seek.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import kafkalab.broker.Tuning;
import kafkalab.course.Lab;
import kafkalab.course.LessonCluster;
import kafkalab.course.Protocol;
import kafkalab.course.Report;
import org.junit.jupiter.api.Test;

class CompactionStepIT {
    @Test
    void withTheCleanerOffAsOnWindowsItSaysSoAndClaimsNoCompaction() {
        var printed = new ByteArrayOutputStream();
        var report = new Report(new PrintStream(printed, true, UTF_8));
        try (var lab = new Lab(LessonCluster.of(Map.of()), Protocol.CLASSIC, report)) {
            CompactionStep.run(lab, node -> {
                Tuning.quick(node);
                node.put("log.cleaner.enable", "false");
            });
        }
        var output = printed.toString(UTF_8);
        assertThat(output).contains("no record will vanish");
        assertThat(output.lines().filter(line -> line.startsWith(Report.HOLDS)))
                .singleElement()
                .asString()
                .contains("The table has every key");
    }
}
