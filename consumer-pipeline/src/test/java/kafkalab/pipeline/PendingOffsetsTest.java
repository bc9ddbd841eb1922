package kafkalab.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

class PendingOffsetsTest {
    /** Each offset has a leader epoch of its own, which must stay with it. */
    private static OffsetAndMetadata at(long offset) {
        return new OffsetAndMetadata(offset, Optional.of((int) offset), "");
    }

    @Property(seed = "1", tries = 500)
    void itCommitsExactlyUpToTheOldestUnfinishedRecordWhateverTheGaps(@ForAll long seed) {
        var random = new Random(seed);
        var offsets = new PendingOffsets();
        var unfinished = new TreeMap<Long, CompletableFuture<Void>>();
        long position = random.nextInt(1000);
        offsets.polledUpTo(at(position));

        for (int step = 0; step < 100; step++) {
            if (unfinished.isEmpty() || random.nextInt(3) == 0) {
                for (int records = random.nextInt(4); records > 0; records--) {
                    position += random.nextInt(3); // A gap before the record.
                    unfinished.put(position, new CompletableFuture<>());
                    offsets.add(at(position), unfinished.get(position));
                    position++;
                }
                position += random.nextInt(2); // A marker after the last.
                offsets.polledUpTo(at(position));
            } else {
                long chosen = List.copyOf(unfinished.keySet()).get(random.nextInt(unfinished.size()));
                if (random.nextInt(50) == 0) {
                    unfinished.get(chosen).completeExceptionally(new IllegalStateException());
                } else if (unfinished.get(chosen).complete(null)) {
                    unfinished.remove(chosen);
                }
            }
            assertThat(offsets.committable()).isEqualTo(at(unfinished.isEmpty() ? position : unfinished.firstKey()));
            assertThat(offsets.pending()).isGreaterThanOrEqualTo(unfinished.size());
        }
    }
}
