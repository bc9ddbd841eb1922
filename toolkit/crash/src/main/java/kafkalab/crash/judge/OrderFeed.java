package kafkalab.crash.judge;

import java.time.Duration;
import java.util.Optional;
import kafkalab.client.cli.Figures;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.crash.process.RunningCopy;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Sends a crash test's records, as many as keep the program busy for about a second. */
final class OrderFeed implements AutoCloseable {
    static final String TOMBSTONE_KEY = "gone";

    /** More than a pipe holds, so that a program whose stdout is held back still has records before it. */
    private static final int LARGEST_BACKLOG = 8000;

    private static final long WINDOW_MS = 300;

    private final KafkaProducer<String, String> producer;
    private final String topic;
    private final Optional<String> template;
    private final Ledger ledger;
    private volatile Optional<Exception> failure = Optional.empty();
    private int backlog = 2 * Ledger.KEYS;
    private int largest = LARGEST_BACKLOG;
    private long grewAt;
    private long toppedUpAt;
    private long handledAtTopUp;

    OrderFeed(ClientSettings cluster, String topic, Optional<String> template, Ledger ledger) {
        var settings = cluster.with("max.in.flight.requests.per.connection", 1)
                .with("batch.size", 200_000)
                .with("linger.ms", 1000);
        this.producer = new KafkaProducer<>(settings.properties(), new StringSerializer(), new StringSerializer());
        this.topic = topic;
        this.template = template;
        this.ledger = ledger;
    }

    /** Returns the number of the first, once the broker has them all. */
    int send(int count) {
        int first = ledger.sent();
        queue(count);
        flush();
        return first;
    }

    /** Sends a tombstone or an unparsable record in the middle of good ones, and returns its number. */
    int sendBad(boolean tombstone) {
        queue(2 * Ledger.KEYS);
        int number = ledger.next();
        ledger.excuse(number);
        queue(
                number,
                tombstone ? TOMBSTONE_KEY : customer(number),
                tombstone ? null : OrderTemplate.unparsable(ledger.id(number)));
        send(2 * Ledger.KEYS);
        return number;
    }

    private void queue(int count) {
        if (ledger.sent() + count >= Ledger.MOST_RECORDS - LARGEST_BACKLOG) {
            throw new CannotJudge(
                    "The test has used up its " + Figures.count(Ledger.MOST_RECORDS) + " ids.", "Give fewer --rounds.");
        }
        for (int i = 0; i < count; i++) {
            int number = ledger.next();
            queue(number, customer(number), OrderTemplate.value(template, ledger.id(number), customer(number)));
        }
    }

    /** A key has four bytes, so that a program which expects Integer keys can read it too. */
    private static String customer(int number) {
        return "c-" + (10 + number % Ledger.KEYS);
    }

    private void queue(int number, String key, @Nullable String value) {
        var unused =
                producer.send(new ProducerRecord<>(topic, Ledger.partition(number), key, value), (stored, error) -> {
                    if (error == null) {
                        ledger.stored(number, stored.offset());
                    } else {
                        failure = Optional.of(error);
                    }
                });
    }

    private void flush() {
        producer.flush();
        failure.ifPresent(error -> {
            throw new CannotJudge(
                    "The test's own broker refused a record: " + error.getMessage(),
                    "Check the free space on the disk.");
        });
    }

    /** Keeps up the backlog, and enlarges it for as long as the program gets through half of it in a moment. */
    void topUp() {
        long since = toppedUpAt == 0 ? Long.MAX_VALUE : Await.now() - toppedUpAt;
        if (ledger.backlog() > backlog / 2 || (backlog == largest && since < largest / 8)) {
            return;
        }
        long perSecond = 1000 * (ledger.counts().handled() - handledAtTopUp) / Math.max(1, since);
        boolean ranDry = toppedUpAt != 0 && ledger.backlog() == 0;
        boolean fillsItsPipe = backlog > 500 && perSecond > RunningCopy.PACE * 2 / 3;
        if (backlog < largest && (since < WINDOW_MS || ranDry || fillsItsPipe)) {
            backlog = fillsItsPipe ? largest : Math.min(2 * backlog, largest);
            grewAt = Await.now();
        }
        fill();
    }

    /** From now on the lines about a whole backlog fit into a pipe. */
    void keepWithinAPipe() {
        largest = 100;
    }

    /** The program has had nothing to do, so the next top-up says nothing about its pace. */
    void resume() {
        toppedUpAt = 0;
        grewAt = Await.now();
    }

    void fill() {
        send(Math.max(0, backlog - ledger.backlog()));
        toppedUpAt = Await.now();
        handledAtTopUp = ledger.counts().handled();
    }

    boolean hasFoundThePace() {
        return backlog == largest || (Await.now() - grewAt > WINDOW_MS && ledger.backlog() > 0);
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
