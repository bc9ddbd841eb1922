package kafkalab.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import kafkalab.client.cli.LabException;
import kafkalab.launcher.Jvm;
import org.apache.kafka.common.utils.Utils;

/** A further listener as hosted Kafka has it: TLS, with an API key and its secret as the login. */
public final class SecureListener {
    static final String KEY = "lab-api-key";

    private static final String LOGIN_MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";

    private final String host;
    private final int firstPort;
    private final Path keyStore;
    private final String secret;
    private final String certificate;

    /** On loopback, with a new certificate and secret. */
    public SecureListener() throws IOException, GeneralSecurityException, InterruptedException {
        this(Ports.LOOPBACK, Ports.free(), TempFiles.folder("tls"));
    }

    /** Broker 1 listens on {@code firstPort}, and others on the next. What the folder has for this host is used again. */
    SecureListener(String host, int firstPort, Path folder)
            throws IOException, GeneralSecurityException, InterruptedException {
        this.host = host;
        this.firstPort = firstPort;
        var name = host.replace(':', '-');
        keyStore = folder.resolve(name + ".p12");
        var secretFile = folder.resolve(name + ".secret");
        if (Files.notExists(secretFile)) {
            var fresh = UUID.randomUUID().toString();
            makeKeyStore(fresh);
            Files.writeString(secretFile, fresh);
        }
        secret = Files.readString(secretFile);
        var encoded = KeyStore.getInstance(keyStore.toFile(), secret.toCharArray())
                .getCertificate("broker")
                .getEncoded();
        certificate = "-----BEGIN CERTIFICATE----- " + Base64.getEncoder().encodeToString(encoded)
                + " -----END CERTIFICATE-----";
    }

    private void makeKeyStore(String password) throws IOException, InterruptedException {
        Files.deleteIfExists(keyStore);
        var keytool = new ProcessBuilder(
                Jvm.tool("keytool"),
                "-keystore",
                keyStore.toString(),
                "-ext",
                (host.matches("[\\d.]+|.*:.*") ? "san=ip:" : "san=dns:") + host);
        keytool.command()
                .addAll(List.of(
                        "-J-XX:TieredStopAtLevel=1 -genkeypair -alias broker -keyalg EC -dname CN=lab".split(" ")));
        // It is valid from yesterday, because the clocks in a room differ.
        keytool.command().addAll(List.of("-startdate -1d -validity 3650 -storepass:env SECRET".split(" ")));
        keytool.environment().put("SECRET", password);
        var process = keytool.redirectErrorStream(true).start();
        var output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new LabException(
                    "The JDK's keytool could not make a certificate: " + output,
                    "Check the host's name, and your JDK.");
        }
    }

    public void addTo(Properties node) {
        int id = Integer.parseInt(node.getProperty("node.id"));
        if (id == NodeSettings.CONTROLLER) {
            return;
        }
        node.put(
                "listeners",
                node.getProperty("listeners") + ",SASL_SSL://" + Utils.formatAddress(host, firstPort + id - 1));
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
        return Utils.formatAddress(host, firstPort);
    }

    public String secret() {
        return secret;
    }

    /** All that a client needs, if it logs in with this secret. The certificate is self-signed, so it is included. */
    public Map<String, String> clientSettings(String givenSecret) {
        var settings = new LinkedHashMap<String, String>();
        settings.put("bootstrap.servers", address());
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
