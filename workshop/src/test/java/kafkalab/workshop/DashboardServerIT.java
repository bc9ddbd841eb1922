package kafkalab.workshop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.broker.Ports;
import kafkalab.client.time.Await;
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
    private static String token;

    @BeforeAll
    static void start() {
        dashboard = Run.lab("dashboard --playground --port", PORT).awaitText("ready");
        token = RunningDashboard.address(dashboard).replaceAll(".*#token=", "");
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

    private static String ask(String request, String... headers) throws IOException {
        return askWith(token, request, headers);
    }

    /** By hand, because Java's HTTP clients refuse to send another Host. */
    private static String askWith(String givenToken, String request, String... headers) throws IOException {
        try (var socket = new Socket(Ports.LOOPBACK, PORT)) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + String.join("\r\n", headers)
                                    + (givenToken.isEmpty() ? "" : "\r\nAuthorization: Bearer " + givenToken)
                                    + "\r\nConnection: close\r\n\r\n")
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
        assertThat(ask("GET /../log4j2.properties", OURS)).startsWith("HTTP/1.1 404");
    }

    @Test
    void dataAndActionsNeedTheTokenWhichIsOnNoCommandLineAndNoPage() throws IOException {
        assertThat(token).matches("[0-9a-f]{32}");
        for (var wrong : List.of("", "0".repeat(32), token.substring(1))) {
            for (var request : List.of("GET /state?topic=orders", "POST /do/rate?7")) {
                assertThat(askWith(wrong, request, OURS))
                        .startsWith("HTTP/1.1 403")
                        .contains("the whole address")
                        .doesNotContain(token);
            }
        }
        assertThat(ask("GET /state", OURS)).contains("\"rate\":20");
        assertThat(askWith("", "GET /", OURS)).startsWith("HTTP/1.1 200").doesNotContain(token);
        assertThat(ask("GET /state", "Host: other.example:" + PORT)).doesNotContain(token);
        assertThat(Stream.concat(
                        Stream.of(dashboard.handle()), dashboard.handle().descendants()))
                .noneMatch(process -> process.info().commandLine().orElse("").contains(token));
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
