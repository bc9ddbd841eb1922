package kafkalab.broker;

import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.util.Properties;
import java.util.stream.Stream;
import kafkalab.client.cli.LabException;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;

/** Opens a lasting cluster to a room: one listener with TLS, and one login that can use topics but change or delete nothing. */
public final class ClassroomListener {
    private final SecureListener listener;
    private final Path handOut;

    ClassroomListener(String host, int firstPort, DataDirectory data) {
        handOut = handOutIn(data.folder());
        try {
            var folder = Files.createDirectories(data.folder().resolve(DataDirectory.SHARING));
            if (File.separatorChar == '/') {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
            listener = new SecureListener(host, firstPort, folder);
        } catch (IOException | GeneralSecurityException e) {
            throw new LabException(
                    "Cannot prepare the class's certificate: " + e,
                    "Delete " + handOut.getParent() + ", and a new one is made.");
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** The one file that a learner needs. */
    public static Path handOutIn(Path dataFolder) {
        return dataFolder.resolve(DataDirectory.SHARING).resolve("class.properties");
    }

    static void requireOwnAddress(String host) {
        try {
            var address = InetAddress.getByName(host);
            if (host.matches("[\\w.:-]+")
                    && !address.isAnyLocalAddress()
                    && (address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null)) {
                return;
            }
        } catch (IOException unknown) {
            // Refused below.
        }
        throw new LabException(
                "'" + host + "' is not an address of this machine.",
                "Give --share the name or address by which the room reaches it. `ip address` or `ipconfig` shows it.");
    }

    void addTo(Properties node) {
        listener.addTo(node);
        node.put("authorizer.class.name", StandardAuthorizer.class.getName());
        node.put("super.users", "User:ANONYMOUS"); // Only the loopback listeners have no login.
    }

    /** Until this has run for the first time, the class's login may do nothing. */
    void admit(ClientSettings teachers) {
        var rights = Stream.of(
                rule(AclPermissionType.ALLOW, ResourceType.TOPIC, "*", READ, WRITE, CREATE, DESCRIBE, DESCRIBE_CONFIGS),
                rule(AclPermissionType.DENY, ResourceType.TOPIC, "__", WRITE, CREATE),
                rule(AclPermissionType.ALLOW, ResourceType.GROUP, "*", READ, DESCRIBE),
                rule(AclPermissionType.ALLOW, ResourceType.TRANSACTIONAL_ID, "*", WRITE, DESCRIBE));
        try (var admin = teachers.admin()) {
            Await.result(
                    admin.createAcls(rights.flatMap(rules -> rules).toList()).all());
            Files.write(
                    handOut,
                    listener.clientSettings(listener.secret()).entrySet().stream()
                            .map(Object::toString)
                            .toList());
        } catch (IOException e) {
            throw new LabException("Cannot write " + handOut + ": " + e, "Free some space.");
        }
    }

    private static Stream<AclBinding> rule(
            AclPermissionType permission, ResourceType type, String prefix, AclOperation... operations) {
        var resources =
                new ResourcePattern(type, prefix, prefix.equals("*") ? PatternType.LITERAL : PatternType.PREFIXED);
        return Stream.of(operations)
                .map(each -> new AclBinding(
                        resources, new AccessControlEntry("User:" + SecureListener.KEY, "*", each, permission)));
    }
}
