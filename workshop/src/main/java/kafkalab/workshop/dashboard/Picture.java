package kafkalab.workshop.dashboard;

import java.util.List;
import kafkalab.client.cluster.PartitionProgress.Standing;
import org.jspecify.annotations.Nullable;

/**
 * One look at the cluster, as it is sent to the page. A null is unknown, and never stands for zero.
 *
 * @param at when the look began
 * @param topicNote why there are no partitions to show
 */
record Picture(
        long at, List<String> topics, String topic, String topicNote, List<Partition> partitions, List<Group> groups) {
    /** {@code note} says why the offsets are unknown. */
    record Partition(
            int number, @Nullable Long first, @Nullable Long end, String note, List<Recent> newest) {}

    record Recent(
            long offset, @Nullable String key, @Nullable String value) {}

    /**
     * @param topics those that it reads now, and then those that it only has commits in
     * @param places one for each partition of the picture's topic
     * @param lag present only if it is the whole truth
     * @param summary the lag in words, or why there is none
     */
    record Group(
            String name,
            String state,
            String protocol,
            List<String> topics,
            List<Member> members,
            List<Place> places,
            @Nullable Long lag,
            String summary) {}

    record Place(
            Standing standing,
            @Nullable Long commit,
            @Nullable Long lag,
            List<String> ownerIds) {}

    /** {@code partitions} are those of the picture's topic. */
    record Member(String id, String name, String label, List<Integer> partitions, List<String> topics) {}
}
