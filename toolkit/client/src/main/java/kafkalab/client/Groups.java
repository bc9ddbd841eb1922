package kafkalab.client;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Looks at consumer groups from outside, through the Admin API. */
public final class Groups {
    private final Admin admin;

    public Groups(Admin admin) {
        this.admin = admin;
    }

    /** The group's committed offset for each partition of the topic that has one. */
    public SortedMap<Integer, Long> committed(String group, String topic) {
        var offsets = new TreeMap<Integer, Long>();
        Await.result(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .forEach((partition, commit) -> {
                    if (commit != null && partition.topic().equals(topic)) {
                        offsets.put(partition.partition(), commit.offset());
                    }
                });
        return offsets;
    }

    /** Empty for a group that does not exist. */
    public List<MemberDescription> members(String group) {
        try {
            var description = Await.result(
                            admin.describeConsumerGroups(List.of(group)).all())
                    .get(group);
            return List.copyOf(requireNonNull(description).members());
        } catch (GroupIdNotFoundException e) {
            return List.of();
        }
    }
}
