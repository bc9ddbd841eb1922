"""Consumers on kafka-python, right and wrong. The first argument chooses one."""
import json
import os
import queue
import signal
import sys
import threading
import time

from kafka import KafkaConsumer

kind = sys.argv[1]
stopping = threading.Event()
signal.signal(signal.SIGTERM, lambda *_: stopping.set())
consumer = KafkaConsumer(
    "orders",
    bootstrap_servers=os.environ["KAFKA_BOOTSTRAP_SERVERS"],
    group_id="zoo",
    auto_offset_reset="earliest",
    enable_auto_commit=kind == "threads",
)


unwritten = bytearray()
os.set_blocking(1, kind != "like-node")


def write(line):
    """Where stdout does not block, a full pipe leaves the line in memory, as in Node.js."""
    unwritten.extend(line)
    try:
        del unwritten[:os.write(1, unwritten)]
    except BlockingIOError:
        pass


def handle(record):
    time.sleep(0 if kind == "like-node" else 0.002)
    try:
        write(b"done %d\n" % json.loads(record.value)["id"])
    except (TypeError, ValueError):
        pass


def work():
    while True:
        handle(jobs.get())
        jobs.task_done()


jobs = queue.Queue()
threading.Thread(target=work, daemon=True).start()
while not stopping.is_set():
    batch = [record for records in consumer.poll(100).values() for record in records]
    if batch and kind == "commits-first":
        consumer.commit()
    for record in batch:
        if kind == "drops-the-rest" and stopping.is_set():
            break
        (jobs.put if kind == "threads" else handle)(record)
    if batch and kind in ("right", "like-node", "drops-the-rest"):
        consumer.commit()
jobs.join()
consumer.close()
