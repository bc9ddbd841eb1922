package kafkalab.producer.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Utils;

/** The records of a feed, one after another. */
final class Series {
    private static final List<String> ITEMS = List.of("tea", "coffee", "cocoa", "scone", "bagel", "muffin");

    private final Feed feed;
    private final String topic;
    private final int partitions;
    private final Random random;
    private final int[] keys;
    private long number;

    Series(Feed feed, String topic, int partitions) {
        this.feed = feed;
        this.topic = topic;
        this.partitions = partitions;
        this.random = new Random(new SplittableRandom(feed.seed()).nextLong()); // Close seeds, distant series.
        this.keys = keysTakingTurns(Math.max(feed.keyCount(), partitions));
    }

    /** Key i hashes to partition i mod n. No partition is named: the producer places each key as it would any other. */
    private int[] keysTakingTurns(int count) {
        var found = new int[count];
        var nextSlot = IntStream.range(0, partitions).toArray();
        for (int key = 1, missing = count; missing > 0; key++) {
            int partition = Utils.toPositive(Utils.murmur2(serialized(key))) % partitions;
            if (nextSlot[partition] < count) {
                found[nextSlot[partition]] = key;
                nextSlot[partition] += partitions;
                missing--;
            }
        }
        return found;
    }

    ProducerRecord<byte[], byte[]> next(long timestamp) {
        int keyNumber = keys[keyIndex()];
        number++;
        boolean orders = feed.format() == Feed.Format.ORDERS;
        var key = feed.keys() == Feed.Keys.NONE ? null : serialized(keyNumber);
        var value = (orders ? order(keyNumber) : "Message_" + number).getBytes(UTF_8);

        double fault = random.nextDouble();
        if (fault < feed.tombstones()) {
            value = null;
        } else if (fault < feed.tombstones() + feed.unreadable() && orders) {
            value = Arrays.copyOf(value, value.length / 2); // JSON that breaks off.
        } else if (fault < feed.tombstones() + feed.unreadable()) {
            key = "not a number".getBytes(UTF_8);
        }

        var record = new ProducerRecord<>(topic, null, timestamp, key, value);
        if (orders) {
            record.headers().add("type", "order".getBytes(UTF_8));
            record.headers()
                    .add("trace", HexFormat.of().toHexDigits(random.nextInt()).getBytes(UTF_8));
        }
        return record;
    }

    private int keyIndex() {
        if (feed.keys() == Feed.Keys.SKEWED) {
            return (int) (keys.length * Math.pow(random.nextDouble(), 8));
        }
        // Partitions take turns, and within a partition its keys do.
        int partition = (int) (number % partitions);
        int keysThere = (keys.length - partition + partitions - 1) / partitions;
        return partition + partitions * (int) (number / partitions % keysThere);
    }

    private String order(int customer) {
        return "{\"id\":" + number + ",\"customer\":\"customer-" + customer + "\",\"item\":\""
                + ITEMS.get(random.nextInt(ITEMS.size())) + "\",\"cents\":" + (100 + random.nextInt(900)) + "}";
    }

    private byte[] serialized(int key) {
        return feed.format() == Feed.Format.ORDERS
                ? ("customer-" + key).getBytes(UTF_8)
                : ByteBuffer.allocate(Integer.BYTES).putInt(key).array();
    }
}
