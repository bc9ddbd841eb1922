package kafkalab.workshop.why;

/** Causes that stand behind more than one symptom, each with the way to tell it from the others. */
final class Candidates {
    static final String EVICTED = """
            A batch takes longer than max.poll.interval.ms, so its member is evicted while still at work. Its log
            says that the poll timeout has expired, or has a CommitFailedException. Lower max.poll.records.""";

    static final String KILLED = """
            A member was killed. It is listed, and keeps its partitions, until its session times out, 45 s by
            default. Then it is gone from the group: ask again in a minute.""";

    static final String STARTED_AT_THE_END = """
            It started at the end, which is the default without a commit, and has had nothing to commit since. Then
            it gets a record that you send now. For the older ones, set auto.offset.reset=earliest before it commits.""";

    static final String OFFSETS_ELSEWHERE = """
            It reads and does not commit: auto commit is off and nothing commits by hand, or it keeps its offsets
            elsewhere, as Spark and some database sinks do. Then its own output shows that it is at work.""";

    static final String ONLY_MARKERS = """
            What is left is only a transaction's marker, which is no record. This login could not read the partition
            to check. The lag is then 1 or 2, and stays so.""";

    private Candidates() {}
}
