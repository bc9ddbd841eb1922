package kafkalab.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import kafkalab.client.cli.Ranges;
import kafkalab.client.time.Await;
import kafkalab.commit.StartingPoint.IfUnsure;
import kafkalab.commit.StartingPoint.Unsure;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.course.command.PollInterceptor;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.producer.data.Order;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.OldInterceptor;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What DatabaseConsumer promises on any database. The orders have a primary key, so a repeat would throw. */
@ExtendWith(BrokerExtension.class)
abstract class DatabaseContract {
    static final String OLD_TABLE = """
            CREATE TABLE kafka_offsets (group_id TEXT, topic TEXT, part INTEGER, next_offset BIGINT NOT NULL,
                PRIMARY KEY (group_id, topic, part))""";

    Lab lab;
    String topic;
    String group;
    Connection observer;
    Generator orders;
    kafkalab.client.settings.ClientSettings settings;

    /** A further connection to this test's database. */
    abstract Connection open() throws SQLException;

    /** Makes the connection fail from now on, as if its server had died. */
    abstract void cutOff(Connection database) throws SQLException;

    @BeforeEach
    void setUp(Lab given) throws SQLException {
        lab = given;
        topic = lab.topic("orders", 1);
        group = lab.group("g");
        orders = Generator.orders(lab, topic);
        settings = lab.member(group).with("max.poll.records", 10);
        observer = connect();
        execute("CREATE TABLE orders (id BIGINT PRIMARY KEY)");
    }

    Connection connect() throws SQLException {
        return lab.closeLater(open());
    }

    void execute(String sql) throws SQLException {
        try (var statement = observer.createStatement()) {
            statement.execute(sql);
        }
    }

    String stored() {
        var ids = new ArrayList<Long>();
        try (var query = observer.createStatement();
                var rows = query.executeQuery("SELECT id FROM orders ORDER BY id")) {
            while (rows.next()) {
                ids.add(rows.getLong(1));
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return Ranges.of(ids);
    }

    DatabaseConsumer consumer(Connection database, IfUnsure choice, DatabaseConsumer.Handler afterInsert)
            throws SQLException {
        return new DatabaseConsumer(settings.properties(), topic, database, choice, record -> {
            try (var insert = database.prepareStatement("INSERT INTO orders VALUES (?)")) {
                insert.setLong(1, Order.parse(record.value()).id());
                insert.executeUpdate();
            }
            afterInsert.handle(record);
        });
    }

    void readToTheEnd(Connection database, IfUnsure choice, String expected) throws SQLException {
        var example = consumer(database, choice, record -> {});
        var running = lab.start(example, example::shutdown);
        lab.awaitGroup(group, 1, 1);
        lab.await("orders " + expected, this::stored, expected::equals);
        lab.awaitNoLag(group, topic);
        running.stop();
    }

    void readToTheEnd(String expected) throws SQLException {
        readToTheEnd(connect(), IfUnsure.STOP, expected);
    }

    /** Twice, since a refusal must leave nothing behind that lets the next start through. */
    void assertRefused(String... words) throws SQLException {
        for (int start = 0; start < 2; start++) {
            var example = consumer(connect(), IfUnsure.STOP, record -> {});
            var running = lab.attempt(example, example::shutdown);
            lab.await("it to stop", running::hasEnded);
            assertThat(running.failure().orElseThrow())
                    .isInstanceOf(Unsure.class)
                    .hasMessageContainingAll(words);
        }
    }

    void deleteBefore(long offset) {
        var deletion = Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset));
        Await.result(lab.admin().deleteRecords(deletion).all());
    }

    void sendOrders(long first, long last) {
        for (long id = first; id <= last; id++) {
            orders.send("k", "{\"id\":" + id + "}");
        }
    }

    void sendInTransaction(int count, boolean commit) {
        try (var sender = new Generator(lab.clientSettings().with("transactional.id", group), topic, Feed.ORDERS)) {
            sender.sendInTransaction(count, commit);
        }
        lab.await(
                "its marker",
                () -> lab.topics().offsets(topic, OffsetSpec.latest()).get(0) == count + 1);
    }

    void makeTheTopicAnew() {
        Await.result(lab.admin().deleteTopics(List.of(topic)).all());
        lab.await(
                "the topic and its commits to go",
                () -> lab.topics().partitions(topic).isEmpty()
                        && lab.groups().committed(group).isEmpty());
        lab.topics().create(topic, 1, Map.of());
        orders = Generator.orders(lab, topic);
    }

    void leaveAnOldTableAt(long offset) throws SQLException {
        execute(OLD_TABLE);
        execute("INSERT INTO kafka_offsets VALUES ('%s', '%s', 0, %d)".formatted(group, topic, offset));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itGoesOnWhenRetentionHasEmptiedAPartitionThatEndedInAMarker(boolean oldInterceptor) throws SQLException {
        settings = oldInterceptor ? OldInterceptor.addTo(settings) : settings;
        sendInTransaction(3, true);
        readToTheEnd("1-3");
        deleteBefore(4);
        sendOrders(4, 5);
        readToTheEnd("1-5");
    }

    @Test
    void noOverrideMakesItSkipWhatRetentionTookOrStoreWhatWasAborted() throws SQLException {
        settings = settings.with("auto.offset.reset", "latest").with("isolation.level", "read_uncommitted");
        sendInTransaction(3, false);
        sendOrders(11, 12);
        readToTheEnd("11-12");
        sendOrders(13, 16);
        deleteBefore(8);
        assertRefused("Offsets 6-7", "BEGINNING");
        readToTheEnd(connect(), IfUnsure.BEGINNING, "11-12, 15-16");
    }

    @ParameterizedTest
    @EnumSource
    @ResourceLock("the listener of PollInterceptor")
    void aMemberThatHangsInItsTransactionNeitherKillsNorEvictsTheNextOwner(Protocol protocol) throws SQLException {
        orders.send(30);
        settings = lab.member(group, protocol).with("max.poll.records", 10).with("max.poll.interval.ms", 1500);
        var gate = lab.gate();
        var hanging = consumer(connect(), IfUnsure.STOP, record -> {
            if (record.offset() == 15) {
                gate.pass();
            }
        });
        lab.start(hanging, hanging::shutdown);
        lab.await(
                "the eviction",
                () -> gate.arrivals() > 0 && lab.groups().members(group).isEmpty());

        var polls = new AtomicInteger();
        PollInterceptor.onPoll(positions -> polls.incrementAndGet());
        settings = PollInterceptor.addTo(settings.without("max.poll.interval.ms"));
        var healthy = consumer(connect(), IfUnsure.STOP, record -> {});
        lab.start(healthy, healthy::shutdown);
        lab.await("it to give up waiting, and poll again", () -> polls.get() >= 2);
        assertThat(stored()).isEqualTo("1-10");

        gate.open();
        lab.awaitGroup(group, 2, 1);
        lab.awaitNoLag(group, topic);
        assertThat(stored()).isEqualTo("1-30");
    }

    @Test
    void itMakesItsTablesWhenAutoCommitIsAlreadyOff() throws SQLException {
        orders.send(5);
        var database = connect();
        database.setAutoCommit(false);
        readToTheEnd(database, IfUnsure.STOP, "1-5");
    }

    @Test
    void copiesThatStartAtOnceAllFindTheirTables() throws Exception {
        var threads = Executors.newCachedThreadPool();
        lab.closeLater(threads::shutdownNow);
        var together = new CyclicBarrier(4);
        var starts = new ArrayList<Callable<Boolean>>();
        for (int copy = 0; copy < together.getParties(); copy++) {
            var database = connect();
            starts.add(() -> {
                together.await();
                var offsets = new StoredOffsets(database, group);
                database.setAutoCommit(false);
                return offsets.read(new TopicPartition(topic, 0)).isEmpty();
            });
        }
        for (int round = 0; round < 5; round++) {
            for (var start : threads.invokeAll(starts)) {
                assertThat(start.get()).isTrue();
            }
            execute("DROP TABLE kafka_offsets");
            execute("DROP TABLE kafka_origins");
        }
    }

    @ParameterizedTest
    @CsvSource({"COMMIT, 21-30", "BEGINNING, 1-30"})
    void aGroupWithCommitsAndADatabaseWithoutOffsetsIsAQuestion(IfUnsure choice, String expected) throws SQLException {
        orders.send(30);
        lab.groups().commit(group, topic, Map.of(0, 20L));
        assertRefused("offset 20", "COMMIT", "BEGINNING");
        assertThat(stored()).isEqualTo("none");
        readToTheEnd(connect(), choice, expected);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aTopicThatWasMadeAnewIsNotEnteredAtTheOldOffset() throws SQLException {
        sendOrders(1, 3);
        readToTheEnd("1-3");
        makeTheTopicAnew();
        sendOrders(11, 16);
        lab.groups().commit(group, topic, Map.of(0, 3L)); // Not even a commit that fits makes it the same topic.
        assertRefused("another topic", "BEGINNING", "STORED");
        readToTheEnd(connect(), IfUnsure.BEGINNING, "1-3, 11-16");
    }

    @Test
    void aTableWithoutOriginsOpensAtItsOffsetThoughTheCommitIsAhead() throws SQLException {
        orders.send(30);
        leaveAnOldTableAt(20);
        lab.groups().commit(group, topic, Map.of(0, 21L));
        readToTheEnd("21-30");
    }

    @Test
    void aTableWithoutOriginsOpensAtAMarkerThatIsGone() throws SQLException {
        sendInTransaction(3, true);
        leaveAnOldTableAt(3);
        lab.groups().commit(group, topic, Map.of(0, 4L));
        deleteBefore(4);
        sendOrders(4, 5);
        readToTheEnd("4-5");
    }

    @Test
    void aTableWithoutOriginsAndAGroupWithoutCommitsIsAQuestion() throws SQLException {
        orders.send(30);
        leaveAnOldTableAt(20);
        assertRefused("no commit", "BEGINNING", "STORED");
        readToTheEnd(connect(), IfUnsure.STORED, "21-30");
    }

    @Test
    void aCommitThatRetentionHasPassedIsAQuestionForAnEmptyDatabaseToo() throws SQLException {
        orders.send(30);
        lab.groups().commit(group, topic, Map.of(0, 10L));
        deleteBefore(25);
        assertRefused("Offsets 10-24", "BEGINNING");
        readToTheEnd(connect(), IfUnsure.BEGINNING, "26-30");
    }

    @Test
    void aChoiceIsRememberedEvenIfNoRecordFollowsIt() throws SQLException {
        leaveAnOldTableAt(20);
        var example = consumer(connect(), IfUnsure.BEGINNING, record -> {});
        var running = lab.start(example, example::shutdown);
        lab.await("a commit", () -> !lab.groups().committed(group).isEmpty());
        running.stop();
        orders.send(30);
        readToTheEnd("1-30");
    }

    @Test
    void nothingIsKeptOfABatchWhoseHandlerThrew() throws SQLException {
        orders.send(20);
        settings = settings.with("enable.auto.commit", true).with("max.poll.records", 1);
        var example = consumer(
                connect(), IfUnsure.STOP, record -> assertThat(record.offset()).isNotEqualTo(15));
        assertThatThrownBy(example::run).isInstanceOf(AssertionError.class);
        assertThat(stored()).isEqualTo("1-15");
        assertThat(lab.groups().committed(group, topic).getOrDefault(0, 0L)).isLessThanOrEqualTo(15);
    }

    @Test
    void whenTheDatabaseDiesTheRealErrorIsTheOneThatIsThrown() throws SQLException {
        orders.send(5);
        var database = connect();
        var real = new SQLException("the real error");
        var example = consumer(database, IfUnsure.STOP, record -> {
            cutOff(database);
            throw real;
        });
        assertThatThrownBy(example::run).cause().isSameAs(real);
        assertThat(real.getSuppressed()).as("the failed rollback").hasSize(1);
        readToTheEnd("1-5");
    }
}
