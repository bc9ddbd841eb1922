package kafkalab.workshop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import kafkalab.broker.Ports;
import kafkalab.broker.Tuning;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import org.apache.kafka.clients.admin.NewTopic;

/** Topic "both" has a partition on each broker, and topic "other" is on the first. */
final class TwoBrokers {
    private TwoBrokers() {}

    static void createTopics(Lab lab) {
        Await.result(lab.admin()
                .createTopics(List.of(
                        new NewTopic("both", Map.of(0, List.of(1), 1, List.of(2))),
                        new NewTopic("other", Map.of(0, List.of(1)))))
                .all());
        lab.await("the topic", () -> !lab.topics().partitions("both").isEmpty());
    }

    /** For a client with these settings, broker 2 accepts connections and never answers. The lab reaches both. */
    static ClientSettings withTheSecondSilent(Lab lab) throws IOException {
        var silent = lab.closeLater(new ServerSocket(Ports.free(), 500, InetAddress.getByName(Ports.LOOPBACK)));
        var entrance = Ports.address(Ports.free());
        lab.ownCluster("one is silent", 2, node -> {
            Tuning.quick(node);
            if (node.getProperty("process.roles").equals("broker")) {
                boolean isFirst = node.getProperty("node.id").equals("1");
                var own = node.getProperty("listeners") + ",WATCH://";
                node.put("listeners", own + (isFirst ? entrance : Ports.address(Ports.free())));
                node.put("advertised.listeners", own + (isFirst ? entrance : Ports.address(silent.getLocalPort())));
                node.put("listener.security.protocol.map", "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,WATCH:PLAINTEXT");
            }
        });
        createTopics(lab);
        return ClientSettings.to(entrance);
    }
}
