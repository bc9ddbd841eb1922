package kafkalab.client.cluster;

import java.util.List;

/** One topic and some groups, at one moment. {@code millis} is on a clock that only measures spans. */
public record ClusterSnapshot(long millis, TopicView topic, List<GroupStatus> groups) {}
