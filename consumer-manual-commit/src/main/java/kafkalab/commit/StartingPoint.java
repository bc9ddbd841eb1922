package kafkalab.commit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import kafkalab.commit.StoredOffsets.Stored;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides where {@link DatabaseConsumer} starts in a partition. Normally that is the stored offset.
 * When Kafka and the database disagree, a guess could skip records or count them twice, so a person
 * has to choose.
 */
public final class StartingPoint {
    /** Where to start when they disagree. Give a choice for one start, and then go back to STOP. */
    public enum IfUnsure {
        STOP,
        /** At the oldest record: the database holds none of those that are in the partition now. */
        BEGINNING,
        /** At the group's commit: the database holds all that is before it. */
        COMMIT,
        /** At the stored offset: it is right for this topic. */
        STORED
    }

    /** Kafka and the database disagree, and nobody has chosen. Nothing was changed. */
    public static final class Unsure extends KafkaException {
        Unsure(String doubtAndChoices) {
            super(doubtAndChoices);
        }
    }

    private static final Logger log = LoggerFactory.getLogger(StartingPoint.class);

    private final KafkaConsumer<?, ?> consumer;
    private final IfUnsure choice;

    StartingPoint(KafkaConsumer<?, ?> consumer, IfUnsure choice) {
        this.consumer = consumer;
        this.choice = choice;
    }

    /** For a partition that has no stored offset, or none that is known to be from this very topic. */
    OffsetAndMetadata of(TopicPartition partition, Optional<Stored> stored) {
        var commit = Optional.ofNullable(consumer.committed(Set.of(partition)).get(partition));
        return stored.isEmpty() ? withoutOffset(partition, commit) : withoutProof(partition, stored.get(), commit);
    }

    private OffsetAndMetadata withoutOffset(TopicPartition partition, Optional<OffsetAndMetadata> commit) {
        var beginning = beginning(partition);
        long committed = commit.map(OffsetAndMetadata::offset).orElse(0L);
        if (committed > 0 && committed < beginning.offset()) {
            return insteadOf(partition, committed);
        } else if (commit.isEmpty() || committed <= beginning.offset() || choice == IfUnsure.BEGINNING) {
            return beginning;
        } else if (choice == IfUnsure.COMMIT) {
            return commit.get();
        }
        throw new Unsure("""
                The group has committed offset %d of %s, but the database has no offset for it.
                If the database already holds the records before that offset, choose COMMIT.
                If it does not, choose BEGINNING.""".formatted(commit.get().offset(), partition));
    }

    private OffsetAndMetadata withoutProof(
            TopicPartition partition, Stored stored, Optional<OffsetAndMetadata> commit) {
        // Commits go when their topic does, so if one is there, this is still the same topic.
        if (stored.topicId().isEmpty() && commit.isPresent()) {
            // A commit just past the stored offset is past a transaction's marker, which may be deleted by now.
            long next = stored.next().offset();
            boolean pastMarker =
                    commit.get().offset() == next + 1 && beginning(partition).offset() == next + 1;
            return pastMarker ? commit.get() : stored.next();
        } else if (choice == IfUnsure.STORED) {
            return new OffsetAndMetadata(stored.next().offset());
        } else if (choice == IfUnsure.BEGINNING) {
            return beginning(partition);
        } else if (choice == IfUnsure.COMMIT && commit.isPresent()) {
            return commit.get();
        }
        var doubt = stored.topicId().isPresent() ? "it is from another topic of that name" : "the group has no commit";
        throw new Unsure("""
                The database has offset %d for %s, but %s.
                If the topic was made anew, and its records are new, choose BEGINNING.
                If it holds the same records at the same offsets, choose STORED.""".formatted(stored.next().offset(), partition, doubt));
    }

    /** For an offset that is not in the log: retention has passed it, or the log was cut short. */
    OffsetAndMetadata insteadOf(TopicPartition partition, long offset) {
        var beginning = beginning(partition);
        if (offset < beginning.offset() && choice == IfUnsure.BEGINNING) {
            log.warn("Offsets {}-{} of {} were deleted unread", offset, beginning.offset() - 1, partition);
            return beginning;
        } else if (offset < beginning.offset()) {
            throw new Unsure("""
                    Offsets %d-%d of %s were deleted before they were stored, so the totals may be short.
                    To go on without them, choose BEGINNING.""".formatted(offset, beginning.offset() - 1, partition));
        }
        throw new Unsure("""
                The log of %s has changed below offset %d: it was made anew, or lost records in a failover.
                Start again. If that fails too, compare the database with the topic, and set
                next_offset in kafka_offsets to the first record that it lacks.""".formatted(partition, offset));
    }

    private OffsetAndMetadata beginning(TopicPartition partition) {
        return new OffsetAndMetadata(
                requireNonNull(consumer.beginningOffsets(List.of(partition)).get(partition)));
    }
}
