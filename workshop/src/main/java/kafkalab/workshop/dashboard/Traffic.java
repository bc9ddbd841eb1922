package kafkalab.workshop.dashboard;

import java.util.Map;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.crash.Tally;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import org.apache.commons.lang3.Validate;

/** The playground's topic, and the producer that feeds it. */
final class Traffic {
    static final String TOPIC = "orders";

    private static final int MOST_PARTITIONS = 12;
    private static final int MOST_RATE = 1000;

    private final ClientSettings settings;
    private final Topics topics;
    private final Tally tally;
    private Runnable stop = () -> {};
    private int rate = 20;

    Traffic(ClientSettings settings, Topics topics, Tally tally) {
        this.settings = settings;
        this.topics = topics;
        this.tally = tally;
        topics.create(TOPIC, 4, Map.of());
        restart();
    }

    int rate() {
        return rate;
    }

    void setRate(String typed) {
        Validate.isTrue(
                typed.matches("\\d{1,4}") && Integer.parseInt(typed) <= MOST_RATE,
                "The rate is from 0 to %d.",
                MOST_RATE);
        rate = Integer.parseInt(typed);
        restart();
    }

    void addPartition() {
        int partitions = topics.partitions(TOPIC).size();
        Validate.isTrue(partitions < MOST_PARTITIONS, "%d partitions are the most.", MOST_PARTITIONS);
        topics.grow(TOPIC, partitions + 1);
        restart();
    }

    private void restart() {
        stop();
        if (rate > 0) {
            var generator = new Generator(settings, TOPIC, Feed.ORDERS).countingIn(tally);
            int perSecond = rate;
            stop = generator::shutdown;
            new Thread(() -> {
                        try (generator) {
                            generator.sendSteadily(perSecond);
                        }
                    })
                    .start();
        }
    }

    void stop() {
        stop.run();
    }
}
