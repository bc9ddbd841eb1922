package kafkalab.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import kafkalab.client.LabException;
import kafkalab.launcher.Jvm;

/** A second listener as hosted Kafka has it: TLS, with an API key and its secret as the login. */
public final class SecureListener {
    private static final String LOGIN_MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";
    private static final String KEY = "lab-api-key";

    private final String secret = UUID.randomUUID().toString();
    private final String address = Ports.address(Ports.free());
    private final Path keyStore = Scratch.folder("tls").resolve("broker.p12");
    private final String certificate;

    public SecureListener() throws IOException, GeneralSecurityException, InterruptedException {
        var keytool = new ProcessBuilder(Jvm.tool("keytool"), "-keystore", keyStore.toString());
        keytool.command().addAll(List.of("-J-XX:TieredStopAtLevel=1 -genkeypair -alias broker -keyalg EC".split(" ")));
        keytool.command().addAll(List.of("-dname CN=lab -ext san=ip:127.0.0.1 -storepass:env SECRET".split(" ")));
        keytool.environment().put("SECRET", secret);
        var process = keytool.redirectErrorStream(true).start();
        var output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new LabException("The JDK's keytool could not make a certificate: " + output, "Check your JDK.");
        }
        var encoded = KeyStore.getInstance(keyStore.toFile(), secret.toCharArray())
                .getCertificate("broker")
                .getEncoded();
        certificate = "-----BEGIN CERTIFICATE----- " + Base64.getEncoder().encodeToString(encoded)
                + " -----END CERTIFICATE-----";
    }

    /** Adds the listener to a cluster of one broker. */
    public void addTo(Properties node) {

        node.put("listeners", node.getProperty("listeners") + ",SASL_SSL://" + address);
        node.put("listener.security.protocol.map", "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL");
        node.put("sasl.enabled.mechanisms", "PLAIN");
        node.put(
                "listener.name.sasl_ssl.plain.sasl.jaas.config",
                LOGIN_MODULE + " required user_" + KEY + "=\"" + secret + "\";");
        node.put("ssl.keystore.type", "PKCS12");
        node.put("ssl.keystore.location", keyStore.toString());
        node.put("ssl.keystore.password", secret);
    }

    public String address() {
        return address;
    }

    public String secret() {
        return secret;
    }

    /** All that a client needs, if it logs in with this secret. The certificate is self-signed, so it is included. */
    public Map<String, String> clientSettings(String givenSecret) {
        var settings = new LinkedHashMap<String, String>();
        settings.put("bootstrap.servers", address);
        settings.put("security.protocol", "SASL_SSL");
        settings.put("sasl.mechanism", "PLAIN");
        settings.put(
                "sasl.jaas.config",
                LOGIN_MODULE + " required username=\"" + KEY + "\" password=\"" + givenSecret + "\";");
        settings.put("ssl.truststore.type", "PEM");
        settings.put("ssl.truststore.certificates", certificate);
        return settings;
    }
}
