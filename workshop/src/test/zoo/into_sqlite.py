"""Stores orders in SQLite, and commits afterwards. With "plain" a repeat is stored twice; with "keyed" it is not."""
import json
import os
import sqlite3
import sys

from kafka import KafkaConsumer

kind, file = sys.argv[1:]
database = sqlite3.connect(file, timeout=60)
database.execute("PRAGMA synchronous = OFF")
database.execute("CREATE TABLE IF NOT EXISTS orders (id INTEGER %s)" % ("UNIQUE" if kind == "keyed" else ""))
consumer = KafkaConsumer(
    "orders",
    bootstrap_servers=os.environ["KAFKA_BOOTSTRAP_SERVERS"],
    group_id="zoo",
    auto_offset_reset="earliest",
    enable_auto_commit=False,
)
while True:
    batch = [record for records in consumer.poll(100).values() for record in records]
    if batch and kind == "commits-first":
        consumer.commit()
    if batch:
        with database:
            for record in batch:
                database.execute("INSERT OR IGNORE INTO orders VALUES (?)", [json.loads(record.value)["id"]])
        consumer.commit()
