package kafkalab.workshop;

import java.util.ArrayList;
import java.util.List;
import kafkalab.course.Lab;
import kafkalab.seek.SnapshotReader;

final class Stored {
    private Stored() {}

    /** Each record as key|value|headers. Text that is not UTF-8 would show as a replacement character. */
    static List<String> in(Lab lab, String topic) {
        var records = new ArrayList<String>();
        new SnapshotReader(
                        lab.clientSettings().properties(),
                        topic,
                        record -> records.add(quoted(record.key()) + "|" + quoted(record.value())
                                + (record.headers().iterator().hasNext() ? "|" + record.headers() : "")))
                .run();
        return records;
    }

    private static String quoted(String text) {
        return text == null ? "(null)" : text;
    }
}
