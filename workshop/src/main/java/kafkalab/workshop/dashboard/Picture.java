package kafkalab.workshop.dashboard;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that the page draws, as it is sent to it. */
record Picture(
        String broker,
        String trouble,
        List<String> topics,
        String topic,
        List<Partition> partitions,
        List<Group> groups,
        List<Happening> happenings) {
    record Partition(int number, long first, long end, List<Recent> newest) {}

    record Recent(
            long offset, @Nullable String key, @Nullable String value) {}

    /** {@code committed} and a member's {@code partitions} are about the chosen topic. */
    record Group(String name, String state, String protocol, List<Member> members, Map<Integer, Long> committed) {}

    record Member(String id, String name, List<Integer> partitions, List<String> otherTopics) {}

    record Happening(long number, long at, String group, String kind, String member) {}
}
