package kafkalab.workshop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import kafkalab.broker.Ports;
import kafkalab.client.Await;
import kafkalab.testing.Run;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class DashboardServerIT {
    private static final int PORT = Ports.free();
    private static final String OURS = "Host: " + Ports.address(PORT);
    private static Run dashboard;

    @BeforeAll
    static void start() {
        dashboard = Run.lab("dashboard --playground --port", PORT).awaitText("ready");
    }

    @AfterAll
    static void ctrlCLeavesNoMemberBehind() {
        var members = dashboard.handle().descendants().toList();
        dashboard.interrupt();
        assertThat(members).isNotEmpty();
        assertThat(Await.until(
                        Duration.ofSeconds(20),
                        () -> members.stream()
                                .allMatch(member -> member.info().commandLine().isEmpty())))
                .isTrue();
    }

    /** By hand, because Java's HTTP clients refuse to send another Host. */
    private static String ask(String request, String... headers) throws IOException {
        try (var socket = new Socket(Ports.LOOPBACK, PORT)) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void aForeignHostOrOriginIsRefused() throws IOException {
        assertThat(ask("GET /state", OURS)).startsWith("HTTP/1.1 200").contains("\"topic\":\"orders\"");
        assertThat(ask("GET /state", "Host: other.example:" + PORT)).startsWith("HTTP/1.1 403");
        assertThat(ask("POST /do/add", OURS, "Origin: http://other.example")).startsWith("HTTP/1.1 403");
        assertThat(ask("GET /do/add", OURS)).startsWith("HTTP/1.1 404");
        assertThat(ask("GET /../simplelogger.properties", OURS)).startsWith("HTTP/1.1 404");
    }

    @Test
    void membersAndRateAreCapped() throws IOException {
        assertThat(ask("POST /do/rate?1001", OURS)).startsWith("HTTP/1.1 400");
        for (int member = 2; member <= 8; member++) {
            assertThat(ask("POST /do/add", OURS)).startsWith("HTTP/1.1 200");
        }
        assertThat(ask("POST /do/add", OURS)).contains("8 members are the most");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void itListensOnLoopbackOnly() throws IOException {
        assertThat(Sockets.listeningHosts(dashboard.handle())).containsOnly("127.0.0.1");
    }
}
