package kafkalab.broker;

import java.io.File;
import java.util.List;
import java.util.Properties;

/** The settings without which a node would not work here. All else is stock until {@link Tuning} changes it. */
final class NodeSettings {
    static final int CONTROLLER = 0;

    private NodeSettings() {}

    static Properties controller(DataDirectory data, int port, int brokers) {
        var settings = common(CONTROLLER, data, port, brokers);
        settings.put("process.roles", "controller");
        settings.put("listeners", "CONTROLLER://" + Ports.address(port));
        return settings;
    }

    static Properties broker(int id, DataDirectory data, int controllerPort, List<Integer> ports) {
        var settings = common(id, data, controllerPort, ports.size());
        settings.put("process.roles", "broker");
        settings.put("listeners", "PLAINTEXT://" + Ports.address(ports.get(id - 1)));
        return settings;
    }

    private static Properties common(int id, DataDirectory data, int controllerPort, int brokers) {
        var settings = new Properties();
        settings.put("node.id", String.valueOf(id));
        settings.put("log.dirs", data.node(id).toString());
        settings.put("controller.quorum.voters", CONTROLLER + "@" + Ports.address(controllerPort));
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("server.max.startup.time.ms", "60000");

        // With the stock 3 replicas on fewer brokers, producing works and every group hangs.
        var replicas = String.valueOf(Math.min(3, brokers));
        var inSync = brokers < 3 ? "1" : "2";
        settings.put("default.replication.factor", replicas);
        settings.put("offsets.topic.replication.factor", replicas);
        settings.put("transaction.state.log.replication.factor", replicas);
        settings.put("share.coordinator.state.topic.replication.factor", replicas);
        settings.put("min.insync.replicas", inSync);
        settings.put("transaction.state.log.min.isr", inSync);
        settings.put("share.coordinator.state.topic.min.isr", inSync);

        if (File.separatorChar == '\\') {
            Tuning.neverDeleteFiles(settings);
        }
        return settings;
    }
}
