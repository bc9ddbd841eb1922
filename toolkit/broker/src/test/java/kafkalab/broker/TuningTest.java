package kafkalab.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Properties;
import org.junit.jupiter.api.Test;

class TuningTest {
    @Test
    void theBrokerKnowsEverySettingThatTheLabGivesIt() {
        var settings = new Properties();
        Tuning.lasting(settings);
        Tuning.neverDeleteFiles(settings);
        assertThat(kafka.server.KafkaConfig.configDef().names()).containsAll(settings.stringPropertyNames());
    }
}
