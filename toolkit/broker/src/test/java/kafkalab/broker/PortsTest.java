package kafkalab.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.IntStream;
import kafkalab.launcher.Jvm;
import org.junit.jupiter.api.Test;

class PortsTest {
    /** Two draws of this many from 10,000 ports would share some by chance, all but certainly. */
    private static List<Integer> many() {
        return IntStream.range(0, 400).mapToObj(each -> Ports.free()).toList();
    }

    public static void main(String[] args) {
        many().forEach(System.out::println);
    }

    @Test
    void noPortIsOneThatAnOutgoingConnectionCouldTake() {
        assertThat(many()).doesNotHaveDuplicates().allMatch(port -> port > 1024 && port < 32_768);
    }

    @Test
    void anotherProcessGetsNoneOfOursAlthoughNothingListensOnThem() throws IOException {
        var ours = many();
        var other = new ProcessBuilder(
                        Jvm.tool("java"), "-cp", System.getProperty("java.class.path"), PortsTest.class.getName())
                .start();
        assertThat(other.inputReader().lines().map(Integer::valueOf))
                .hasSize(400)
                .doesNotContainAnyElementsOf(ours);
    }

    @Test
    void aServerCanListenOnEachOfARow() throws IOException {
        int first = Ports.freeInARow(3);
        for (int port = first; port < first + 3; port++) {
            try (var server = new ServerSocket(port, 1, InetAddress.getByName(Ports.LOOPBACK))) {
                assertThat(server.getLocalPort()).isEqualTo(port);
            }
        }
    }
}
