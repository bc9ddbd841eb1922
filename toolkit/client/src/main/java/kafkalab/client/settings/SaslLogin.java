package kafkalab.client.settings;

import java.util.Locale;
import kafkalab.client.cli.LabException;

/** How SASL's mechanisms and Java's login modules go together. */
public final class SaslLogin {
    private static final String PACKAGE = "org.apache.kafka.common.security.";

    private SaslLogin() {}

    /** The value of sasl.jaas.config for a mechanism, with blanks for the user's name and password. */
    public static String jaasConfig(String mechanism) {
        var module = mechanism.startsWith("SCRAM") ? "scram.ScramLoginModule" : "plain.PlainLoginModule";
        return PACKAGE + module + " required \\\n    username=\"USER\" password=\"PASSWORD\";";
    }

    /** Without a mechanism Kafka tries Kerberos, and complains of a service name that nobody meant to set. */
    public static void requireMechanism(ClientSettings settings) {
        var protocol = settings.get("security.protocol").orElse("").toUpperCase(Locale.ROOT);
        var jaas = settings.get("sasl.jaas.config").orElse("");
        boolean mayBeKerberos = settings.get("sasl.kerberos.service.name").isPresent()
                || jaas.contains("serviceName")
                || jaas.contains("Krb5")
                || (jaas.isEmpty() && System.getProperty("java.security.auth.login.config") != null);
        if (protocol.startsWith("SASL_")
                && settings.get("sasl.mechanism").orElse("").isBlank()
                && !mayBeKerberos) {
            throw new LabException(
                    "security.protocol is " + protocol + " but sasl.mechanism is not set, so Kafka would try Kerberos.",
                    "Add sasl.mechanism=" + mechanismFor(jaas));
        }
    }

    private static String mechanismFor(String jaas) {
        if (jaas.contains("PlainLoginModule")) {
            return "PLAIN";
        } else if (jaas.contains("ScramLoginModule")) {
            return "SCRAM-SHA-512 or SCRAM-SHA-256, whichever the cluster uses.";
        } else if (jaas.contains("OAuthBearerLoginModule")) {
            return "OAUTHBEARER";
        } else if (jaas.contains("IAMLoginModule")) {
            return "AWS_MSK_IAM";
        }
        return "PLAIN, SCRAM-SHA-512 or whichever the cluster uses"
                + (jaas.isEmpty() ? ", and sasl.jaas.config." : ".");
    }
}
