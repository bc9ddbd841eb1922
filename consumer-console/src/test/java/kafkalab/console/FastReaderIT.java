package kafkalab.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.testing.BrokerExtension;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(BrokerExtension.class)
@Timeout(180)
class FastReaderIT {
    private static KafkaProducer<String, String> producer(Lab lab, String topic) {
        var settings = lab.clientSettings().with("transactional.id", topic).properties();
        var producer = lab.closeLater(new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer()));
        producer.initTransactions();
        return producer;
    }

    /** Each record is followed by a marker, which takes an offset. */
    private static void send(KafkaProducer<String, String> producer, String topic, String value) {
        producer.beginTransaction();
        Await.result(producer.send(new ProducerRecord<>(topic, 0, null, value)));
        producer.commitTransaction();
    }

    @Test
    void itEndsAtTheEndAsItWasDespiteMarkersAndAnEmptyPartition(Lab lab) {
        var topic = lab.topic("orders", 2);
        var producer = producer(lab, topic);
        send(producer, topic, "one");
        send(producer, topic, "two");

        var values = new ArrayList<String>();
        new FastReader(lab.clientSettings().with("max.partition.fetch.bytes", 1).properties(), topic, record -> {
                    values.add(UTF_8.decode(record.value()).toString());
                    send(producer, topic, "later");
                })
                .run();

        assertThat(values).containsExactly("one", "two");
    }

    @Test
    void aMissingTopicIsAnError(Lab lab) {
        var reader = new FastReader(lab.clientSettings().properties(), "no-such-topic", record -> {});
        assertThatThrownBy(reader::run).isInstanceOf(UnknownTopicOrPartitionException.class);
    }
}
