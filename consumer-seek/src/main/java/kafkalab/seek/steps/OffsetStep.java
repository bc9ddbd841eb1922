package kafkalab.seek.steps;

import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.producer.data.Generator;
import kafkalab.seek.OffsetReader;
import kafkalab.seek.TailReader;

public final class OffsetStep {
    private OffsetStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("offset", 1);
        var generator = Generator.orders(lab, topic);
        generator.send(20);

        var seen = new RecordingHandler();
        var reader = new OffsetReader(lab.clientSettings().properties(), topic, 0, 12, seen);
        lab.start(reader, reader::shutdown);
        var fromTwelve = offsetsUpToTheEnd(lab, seen);
        var lastFive = offsetsUpToTheEnd(lab, tail(lab, topic, 5));
        var lastHundred = offsetsUpToTheEnd(lab, tail(lab, topic, 100));
        long firstNew = tail(lab, topic, 0).firstOfNewRecords(lab, generator);

        lab.show(new Table("asked for", "example", "offsets read")
                .row("from offset 12", "OffsetReader", fromTwelve)
                .row("the last 5", "TailReader", lastFive)
                .row("the last 100", "TailReader", lastHundred)
                .row("the last 0, and then a record is sent", "TailReader", firstNew));

        lab.check("seek(12) made 12 the first offset read.", "12-19", fromTwelve);
        lab.check("The last 5 start at the end offset minus 5.", "15-19", lastFive);
        lab.check("The last 100 start at the first offset, not at -80.", "0-19", lastHundred);
        lab.check("From the end, only new records arrive.", firstNew >= 20, "offset 20 or later", firstNew);
        lab.say("An offset means something only within its partition. There is no \"last 5\" of a whole topic.");
    }

    private static RecordingHandler tail(Lab lab, String topic, long last) {
        var seen = new RecordingHandler();
        var reader = new TailReader(lab.clientSettings().properties(), topic, 0, last, seen);
        lab.start(reader, reader::shutdown);
        return seen;
    }

    private static String offsetsUpToTheEnd(Lab lab, RecordingHandler seen) {
        seen.await(lab, 0, 19);
        return seen.offsets(0);
    }
}
