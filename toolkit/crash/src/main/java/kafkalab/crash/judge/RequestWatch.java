package kafkalab.crash.judge;

import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.apache.kafka.server.authorizer.Authorizer;
import org.apache.kafka.server.authorizer.AuthorizerServerInfo;
import org.jspecify.annotations.Nullable;

/**
 * Sees the program's requests as they reach the broker. It is the broker's authorizer, Kafka's own
 * plug-in point for that, and so can hold a commit for the moment that it takes to stop the program.
 */
public final class RequestWatch implements Authorizer {
    /** The client.id of the test's own clients. */
    static final String OURS = "lab-crash-test";

    private static final String SETTING = "lab.request.watch";
    private static final Map<String, Seen> BY_NAME = new ConcurrentHashMap<>();

    /** What the program has asked the brokers of one test for. */
    static final class Seen implements AutoCloseable {
        final Set<String> topics = new ConcurrentSkipListSet<>();
        final Set<String> transactionalIds = ConcurrentHashMap.newKeySet();
        final Set<String> clientIds = ConcurrentHashMap.newKeySet();
        final Map<String, GroupType> groups = new ConcurrentSkipListMap<>();
        /** The group that reads the topic, once that is known. Only its commits count. */
        volatile String reader = "";

        volatile boolean hasFetched;
        volatile boolean commitsOutsideTransactions;
        /** It runs before a commit is stored, and returns whether to store it. */
        volatile BooleanSupplier onCommit = () -> true;

        private final String name = UUID.randomUUID().toString();

        Seen() {
            BY_NAME.put(name, this);
        }

        void addTo(Properties broker) {
            broker.put("authorizer.class.name", RequestWatch.class.getName());
            broker.put(SETTING, name);
        }

        private boolean allows(ApiKeys request, String clientId, ResourcePattern resource) {
            var type = resource.resourceType();
            if (type == ResourceType.TOPIC && !resource.name().startsWith("__")) {
                topics.add(resource.name());
                clientIds.add(clientId);
                hasFetched |= request == ApiKeys.FETCH;
            } else if (type == ResourceType.TRANSACTIONAL_ID) {
                transactionalIds.add(resource.name());
            } else if (type == ResourceType.GROUP) {
                groupType(request).ifPresent(kind -> groups.put(resource.name(), kind));
            }
            if (request == ApiKeys.OFFSET_COMMIT
                    && type == ResourceType.GROUP
                    && resource.name().equals(reader)) {
                commitsOutsideTransactions = true;
                return onCommit.getAsBoolean();
            }
            return request != ApiKeys.END_TXN || commitsOutsideTransactions || onCommit.getAsBoolean();
        }

        private static Optional<GroupType> groupType(ApiKeys request) {
            return switch (request) {
                case JOIN_GROUP, CONSUMER_GROUP_HEARTBEAT -> Optional.of(GroupType.CONSUMER);
                case SHARE_GROUP_HEARTBEAT -> Optional.of(GroupType.SHARE);
                case STREAMS_GROUP_HEARTBEAT -> Optional.of(GroupType.STREAMS);
                default -> Optional.empty();
            };
        }

        @Override
        public void close() {
            BY_NAME.remove(name);
        }
    }

    private volatile @Nullable Seen seen;

    @Override
    public void configure(Map<String, ?> settings) {
        seen = BY_NAME.get(String.valueOf(settings.get(SETTING)));
    }

    @Override
    public List<AuthorizationResult> authorize(AuthorizableRequestContext request, List<Action> actions) {
        var clientId = String.valueOf(request.clientId());
        var kind = ApiKeys.forId(request.requestType());
        return actions.stream()
                .map(action ->
                        seen == null || clientId.equals(OURS) || seen.allows(kind, clientId, action.resourcePattern()))
                .map(allowed -> allowed ? AuthorizationResult.ALLOWED : AuthorizationResult.DENIED)
                .toList();
    }

    @Override
    public AuthorizationResult authorizeByResourceType(
            AuthorizableRequestContext request, AclOperation operation, ResourceType type) {
        return AuthorizationResult.ALLOWED;
    }

    @Override
    public Map<Endpoint, CompletableFuture<Void>> start(AuthorizerServerInfo server) {
        return server.endpoints().stream().collect(toMap(each -> each, each -> CompletableFuture.allOf()));
    }

    @Override
    public List<CompletableFuture<AclCreateResult>> createAcls(
            AuthorizableRequestContext request, List<AclBinding> acls) {
        return Collections.nCopies(acls.size(), CompletableFuture.completedFuture(AclCreateResult.SUCCESS));
    }

    @Override
    public List<CompletableFuture<AclDeleteResult>> deleteAcls(
            AuthorizableRequestContext request, List<AclBindingFilter> filters) {
        return Collections.nCopies(filters.size(), CompletableFuture.completedFuture(new AclDeleteResult(List.of())));
    }

    @Override
    public Iterable<AclBinding> acls(AclBindingFilter filter) {
        return List.of();
    }

    @Override
    public void close() {}
}
