package kafkalab.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PendingOffsetsTest {
    @Property(seed = "1", tries = 500)
    void itCommitsExactlyUpToTheOldestUnfinishedRecordWhateverTheGaps(@ForAll long seed) {
        var random = new Random(seed);
        var offsets = new PendingOffsets();
        var unfinished = new TreeMap<Long, CompletableFuture<Void>>();
        long position = random.nextInt(1000);
        offsets.polledUpTo(position);

        for (int step = 0; step < 100; step++) {
            if (unfinished.isEmpty() || random.nextInt(3) == 0) {
                for (int records = random.nextInt(4); records > 0; records--) {
                    position += random.nextInt(3); // A gap before the record.
                    unfinished.put(position, new CompletableFuture<>());
                    offsets.add(position, unfinished.get(position));
                    position++;
                }
                position += random.nextInt(2); // A marker after the last.
                offsets.polledUpTo(position);
            } else {
                long chosen = List.copyOf(unfinished.keySet()).get(random.nextInt(unfinished.size()));
                if (random.nextInt(50) == 0) {
                    unfinished.get(chosen).completeExceptionally(new IllegalStateException());
                } else if (unfinished.get(chosen).complete(null)) {
                    unfinished.remove(chosen);
                }
            }
            assertThat(offsets.committable()).isEqualTo(unfinished.isEmpty() ? position : unfinished.firstKey());
            assertThat(offsets.pending()).isGreaterThanOrEqualTo(unfinished.size());
        }
    }
}
