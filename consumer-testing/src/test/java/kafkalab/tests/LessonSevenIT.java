package kafkalab.tests;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ConnectException;
import java.net.Socket;
import java.util.List;
import kafkalab.course.lesson.Lesson;
import kafkalab.testing.LessonContract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Maven would take a name that starts with "Test" for a unit test's. */
class LessonSevenIT extends LessonContract {
    @Override
    protected Lesson lesson() {
        return TestingLesson.lesson();
    }

    @Test
    @EnabledOnOs(OS.LINUX) // Elsewhere, 127.0.0.2 is not this machine.
    void theInProcessBrokerListensOnLoopbackOnly() throws Exception {
        var cluster = InProcessKafka.start();
        try {
            for (var address : List.of(cluster.bootstrapServers(), cluster.bootstrapControllers())) {
                int port = Integer.parseInt(address.split(":")[1]);
                new Socket("127.0.0.1", port).close();
                assertThatThrownBy(() -> new Socket("127.0.0.2", port).close()).isInstanceOf(ConnectException.class);
            }
        } finally {
            cluster.close();
        }
    }
}
