package kafkalab.workshop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

final class Sockets {
    private Sockets() {}

    /** The first of several free ports in a row, below the range that the system hands out. */
    static int freeInARow(int count) {
        return IntStream.range(
                        20_000 + (int) (ProcessHandle.current().pid() % 500) * 20,
                        32_000) // Another fork looks elsewhere.
                .filter(first -> IntStream.range(first, first + count).allMatch(Sockets::isFree))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isFree(int port) {
        try (var socket = new ServerSocket(port, 1, InetAddress.getByName("127.0.0.1"))) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** The address of each socket that the process listens on. Linux only. */
    static List<String> listeningHosts(ProcessHandle process) throws IOException {
        var proc = Path.of("/proc", String.valueOf(process.pid()));
        var open = new HashSet<String>();
        for (var descriptor : proc.resolve("fd").toFile().listFiles()) {
            try {
                open.add(Files.readSymbolicLink(descriptor.toPath()).toString());
            } catch (NoSuchFileException closedMeanwhile) {
                // Not a listener, then.
            }
        }
        var hosts = new ArrayList<String>();
        for (var table : proc.resolve("net").toFile().listFiles((parent, name) -> name.matches("tcp6?"))) {
            for (var line : Files.readAllLines(table.toPath())) {
                var fields = line.strip().split(" +");
                if (fields[3].equals("0A") && open.contains("socket:[" + fields[9] + "]")) {
                    var words = ByteBuffer.wrap(
                                    HexFormat.of().parseHex(fields[1].split(":")[0]))
                            .asIntBuffer();
                    var address = ByteBuffer.allocate(words.remaining() * Integer.BYTES)
                            .order(ByteOrder.nativeOrder());
                    address.asIntBuffer().put(words);
                    hosts.add(InetAddress.getByAddress(address.array()).getHostAddress());
                }
            }
        }
        return hosts;
    }
}
