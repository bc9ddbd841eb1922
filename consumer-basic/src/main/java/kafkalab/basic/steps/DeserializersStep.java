package kafkalab.basic.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import org.apache.kafka.common.serialization.IntegerSerializer;

public final class DeserializersStep {
    private static final String FOUR_LETTERS = "kiwi";

    private DeserializersStep() {}

    public static void run(Lab lab) {
        var numbers = lab.topic("numbers", 1);
        Generator.fill(lab.clientSettings(), numbers, Feed.MESSAGES, 1);
        var asText = RunningReader.consumerDemo(lab, lab.member(lab.group("as-text")), numbers);
        var fiveLetters = readAsInteger(lab, "apple");
        var fourLetters = readAsInteger(lab, FOUR_LETTERS);

        var garbled = asText.outcome(lab, record -> String.valueOf(record.key()));
        var thrown = fiveLetters.outcome(lab, record -> String.valueOf(record.key()));
        var wrongNumber = fourLetters.outcome(lab, record -> String.valueOf(record.key()));

        lab.show(new Table("key written", "its bytes", "read as", "result")
                .row("Integer 1", hex(new IntegerSerializer().serialize(numbers, 1)), "String", garbled)
                .row("String \"apple\"", hex("apple".getBytes(UTF_8)), "Integer", thrown)
                .row("String \"" + FOUR_LETTERS + "\"", hex(FOUR_LETTERS.getBytes(UTF_8)), "Integer", wrongNumber));
        lab.check("An Integer read as a String gave four control characters, and no error.", "\0\0\0\1", garbled);
        lab.check("Five letters read as an Integer made poll() throw.", "RecordDeserializationException", thrown);
        lab.check(
                "Four letters read as an Integer gave a wrong number, and no error.",
                String.valueOf(ByteBuffer.wrap(FOUR_LETTERS.getBytes(UTF_8)).getInt()),
                wrongNumber);
        lab.say("""
                The broker stores bytes and knows no types. Any four bytes are a valid Integer, and
                StringDeserializer accepts anything. Only an agreement with the producer protects you.""");
    }

    private static RunningReader<Integer> readAsInteger(Lab lab, String key) {
        var topic = lab.topic(key, 1);
        Generator.orders(lab, topic).send(key, "a fruit");
        return RunningReader.sampleConsumerAtRisk(lab, lab.member(lab.group(key)), topic);
    }

    private static String hex(byte[] bytes) {
        return HexFormat.ofDelimiter(" ").formatHex(bytes);
    }
}
