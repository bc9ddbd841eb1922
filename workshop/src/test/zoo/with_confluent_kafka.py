"""Consumers on confluent-kafka, which is librdkafka, right and wrong. The first argument chooses one."""
import json
import os
import signal
import sys
import threading
import time

from confluent_kafka import Consumer

kind = sys.argv[1]
stopping = threading.Event()
signal.signal(signal.SIGTERM, lambda *_: stopping.set())
consumer = Consumer({
    "bootstrap.servers": os.environ["KAFKA_BOOTSTRAP_SERVERS"],
    "group.id": "zoo",
    "auto.offset.reset": "earliest",
    "enable.auto.offset.store": kind != "right",
})
consumer.subscribe(["orders"])
while not stopping.is_set():
    for message in consumer.consume(1 if kind == "one-by-one" else 20, 0.1):
        if message.error():
            continue
        time.sleep(0.002)
        try:
            os.write(1, b"done %d\n" % json.loads(message.value())["id"])
        except (TypeError, ValueError):
            pass
        if kind == "right":
            consumer.store_offsets(message)
consumer.close()
