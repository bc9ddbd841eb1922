"""ConsumerDemo in Python: the same properties file, the same loop, the same output.

    python3 consumer_demo.py [FILE]

Needs kafka-python. Guarantee: at least once. A batch is committed after it has been printed, so
after a crash or an exception it comes again. It reads the four settings named below, and no others.
"""

import configparser
import signal
import sys
import threading
from pathlib import Path

from kafka import KafkaConsumer
from kafka.errors import CommitFailedError, KafkaError, NoBrokersAvailable, RebalanceInProgressError

DEFAULT_FILE = Path(__file__).resolve().parent.parent / "src/main/resources/consumer.properties"


def read_settings(file):
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string("[settings]\n" + file.read_text(encoding="utf-8-sig"))
    return parser["settings"]


def text(data):
    return "null" if data is None else data.decode("utf-8", errors="replace")


def commit(consumer):
    try:
        consumer.commit()
    except (CommitFailedError, RebalanceInProgressError):
        # The next poll joins the group again.
        print("The group changed before the commit, so this batch may come again.", file=sys.stderr)


def consume(settings, stopping):
    consumer = KafkaConsumer(
        *[topic.strip() for topic in settings["topic.name"].split(",")],
        bootstrap_servers=settings["bootstrap.servers"],
        group_id=settings["group.id"],
        auto_offset_reset=settings.get("auto.offset.reset", "latest"),
        enable_auto_commit=False,
        # Older releases of kafka-python cannot work out the version of a Kafka 4 broker.
        api_version=(2, 5, 0),
    )
    try:
        while not stopping.is_set():
            batches = consumer.poll(timeout_ms=1000)
            for records in batches.values():
                for record in records:
                    print(f"key={text(record.key)}, value={text(record.value)}, "
                          f"partition={record.partition}, offset={record.offset}", flush=True)
            if batches:
                commit(consumer)
    finally:
        consumer.close()


def main():
    file = Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_FILE
    stopping = threading.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())
    try:
        settings = read_settings(file)
    except (OSError, UnicodeError, configparser.Error) as error:
        sys.exit(f"Cannot read {file} as UTF-8 lines of name=value: {type(error).__name__}")
    try:
        consume(settings, stopping)
    except KeyError as missing:
        sys.exit(f"{file} does not set {missing}.")
    except BrokenPipeError:
        sys.exit("The output was closed. The batch in hand is not committed, and will come again.")
    except NoBrokersAvailable as error:
        sys.exit(f"{error}. Is the broker running? Start one with ./lab broker")
    except KafkaError as error:
        sys.exit(f"{error}. Check the settings in {file}.")


if __name__ == "__main__":
    main()
