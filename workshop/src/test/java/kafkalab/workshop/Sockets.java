package kafkalab.workshop;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;

final class Sockets {
    private Sockets() {}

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
