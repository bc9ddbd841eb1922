package kafkalab.workshop;

import java.nio.file.Path;
import kafkalab.broker.Ports;
import kafkalab.client.settings.ClientSettings;
import kafkalab.testing.Run;

/** A broker in a process of its own. Frozen, it is like one on a busy machine: its port is open, and it says nothing. */
final class FreezableBroker implements AutoCloseable {
    private final int port = Ports.free();
    private final Run process;

    FreezableBroker(Path data) {
        process = Run.lab("broker --port", port, "--data", data).awaitText(Ports.address(port));
    }

    ClientSettings clientSettings() {
        return ClientSettings.to(Ports.address(port));
    }

    void freeze() {
        signal("STOP");
    }

    void thaw() {
        signal("CONT");
    }

    private void signal(String name) {
        new Run(new ProcessBuilder(
                        "sh", "-c", "kill -" + name + " " + process.handle().pid()))
                .exits(0);
    }

    @Override
    public void close() {
        process.close();
    }
}
