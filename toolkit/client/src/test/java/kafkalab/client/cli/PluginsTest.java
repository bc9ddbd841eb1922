package kafkalab.client.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PluginsTest {
    private static final List<String> KAFKAS = Stream.of("Float", "Integer", "List", "Long", "String", "Void")
            .map(type -> "org.apache.kafka.common.serialization." + type + "Deserializer")
            .toList();

    @ParameterizedTest
    @CsvSource({
        "io.confluent.kafka.serializers.KafkaAvroDeserializer, io.confluent:kafka-avro-serializer",
        "KafkaAvroDeserializer, on CLASSPATH",
        "JsonDeserializer, on CLASSPATH",
        "com.acme.SongDeserializer, on CLASSPATH"
    })
    void anotherLibrarysClassGetsNoSuggestion(String name, String cure) {
        assertThatThrownBy(() -> Plugins.create(name, Deserializer.class, KAFKAS))
                .hasMessageContaining(cure)
                .hasMessageNotContaining("Did you mean");
    }

    @ParameterizedTest
    @CsvSource({
        "LongDeserializer, LongDeserializer",
        "IntDeserializer, IntegerDeserializer",
        "org.apache.kafka.serialization.StringDeserialiser, StringDeserializer",
        "org.apche.kafka.common.serialization.LongDeserializer, LongDeserializer"
    })
    void aSlipGetsTheNameThatWasMeant(String name, String meant) {
        assertThatThrownBy(() -> Plugins.create(name, Deserializer.class, KAFKAS))
                .hasMessageEndingWith("Did you mean org.apache.kafka.common.serialization." + meant + "?");
    }
}
