package kafkalab.client.settings;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OtherClientsSettingsTest {
    @TempDir
    Path folder;

    private Map<String, String> read(String text) throws IOException {
        return PropertiesFile.read(Files.writeString(folder.resolve("file"), text));
    }

    private String refusal(String text) throws IOException {
        var settings = read(text);
        return catchThrowable(() -> SettingNames.check(settings, "file", List.of()))
                .getMessage();
    }

    /** What someone has who pastes the message's lines into a file. */
    private Map<String, String> pasted(String message) throws IOException {
        var settings =
                read(message.lines().filter(line -> line.startsWith("  ")).collect(joining("\n")));
        SettingNames.check(settings, "pasted", List.of());
        return settings;
    }

    @Test
    void aLibrdkafkaFileGetsLinesThatKafkaTakes() throws IOException {
        var message = refusal("""
                bootstrap.servers=broker:9093
                sasl.mechanisms=SCRAM-SHA-512
                sasl.username=alice
                sasl.password=hunter2
                ssl.ca.location=/etc/ssl/ca.pem
                auto.offset.reset=smallest
                enable.partition.eof=true""");

        assertThat(message).contains("librdkafka", "enable.partition.eof").doesNotContain("alice", "hunter2", "python");
        var java = pasted(message);
        assertThat(java)
                .hasSize(5)
                .containsEntry("sasl.mechanism", "SCRAM-SHA-512")
                .containsEntry("ssl.truststore.type", "PEM")
                .containsEntry("ssl.truststore.location", "/etc/ssl/ca.pem")
                .containsEntry("auto.offset.reset", "earliest");
        var login =
                JaasContext.loadClientContext(Map.of("sasl.jaas.config", new Password(java.get("sasl.jaas.config"))));
        assertThat(login.configurationEntries().get(0).getLoginModuleName()).endsWith(".ScramLoginModule");
    }

    @Test
    void pastedPythonLosesItsPunctuation() throws IOException {
        var message = refusal("""
                bootstrap_servers=['a:9092', 'b:9092'],
                enable_auto_commit=False,
                ssl_check_hostname=False,
                value_deserializer=lambda v: v.decode(),""");

        assertThat(message).contains("kafka-python", "value_deserializer").doesNotContain("librdkafka");
        assertThat(pasted(message))
                .isEqualTo(Map.of(
                        "bootstrap.servers", "a:9092,b:9092",
                        "enable.auto.commit", "false",
                        "ssl.endpoint.identification.algorithm", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sasl_plain_password='hunter2'",
                "ssl_password=hunter2",
                "ssl.key.pem=hunter2",
                "sasl.oauthbearer.client.secret=hunter2",
                "'sasl.password': 'hunter2',",
                "'ssl.key.password': 'hunter2',",
                "bootstrap_servers='a:1', sasl_plain_password='hunter2'",
                "'bootstrap.servers': 'a:1', 'sasl.password': 'hunter2'",
                "ssl_cafile=/ca.pem, sasl_plain_password: hunter2",
                "sasl_oauthbearer_assertion_private_key_passphrase=hunter2"
            })
    void noSecretIsShown(String line) throws IOException {
        assertThat(refusal(line)).contains("spelling").doesNotContain("hunter2");
    }

    @Test
    void aFileThatServesBothClientsIsTaken() throws IOException {
        var both = read("sasl.username=a\nsasl.jaas.config=b\nsasl.mechanisms=PLAIN\nsasl.mechanism=PLAIN\ndebug=all");
        assertThatCode(() -> SettingNames.check(both, "file", List.of())).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource({"PlainLoginModule, PLAIN", "ScramLoginModule, SCRAM-SHA-512", "IAMLoginModule, AWS_MSK_IAM"})
    void aMissingMechanismIsToldFromTheLoginModule(String module, String mechanism) {
        var clientSettings = new ClientSettings(Map.of("security.protocol", "sasl_ssl", "sasl.jaas.config", module));
        assertThatThrownBy(() -> SaslLogin.requireMechanism(clientSettings))
                .hasMessageContaining("Add sasl.mechanism=" + mechanism);
        assertThatCode(() -> SaslLogin.requireMechanism(clientSettings.with("sasl.kerberos.service.name", "kafka")))
                .doesNotThrowAnyException();
    }
}
