package kafkalab.broker;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** The settings without which a node would not work here. All else is stock until {@link Tuning} changes it. */
final class NodeSettings {
    /** Several brokers share a controller of its own, so that any of them can be stopped. */
    static final int CONTROLLER = 0;

    private NodeSettings() {}

    /** The settings of each node, by its id. A lone broker is its own controller, which starts sooner. */
    static Map<Integer, Properties> of(DataDirectory data, List<Integer> ports) {
        int brokers = ports.size();
        int controller = brokers == 1 ? 1 : CONTROLLER;
        var controllerAddress = Ports.address(Ports.free());
        var nodes = new TreeMap<Integer, Properties>();
        for (int id = controller; id <= brokers; id++) {
            var listeners = new TreeMap<String, String>();
            if (id != CONTROLLER) {
                listeners.put("broker", "PLAINTEXT://" + Ports.address(ports.get(id - 1)));
            }
            if (id == controller) {
                listeners.put("controller", "CONTROLLER://" + controllerAddress);
            }
            var settings = common(brokers);
            settings.put("node.id", String.valueOf(id));
            settings.put("log.dirs", data.node(id).toString());
            settings.put("process.roles", String.join(",", listeners.keySet()));
            settings.put("listeners", String.join(",", listeners.values()));
            settings.put("controller.quorum.voters", controller + "@" + controllerAddress);
            nodes.put(id, settings);
        }
        return nodes;
    }

    private static Properties common(int brokers) {
        var settings = new Properties();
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
