"""BROKERS TOPIC (FILE.avsc | REGISTRY_URL): prints a topic's current records, using no code of dramatis."""

import io
import json
import sys

import fastavro
from confluent_kafka import OFFSET_BEGINNING, Consumer, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.serialization import MessageField, SerializationContext
from fastavro.schema import fingerprint, load_schema, to_parsing_canonical_form

brokers, topic, source = sys.argv[1:]


def decode(value):
    if source.startswith("http"):
        deserialize = AvroDeserializer(SchemaRegistryClient({"url": source}))
        return deserialize(value, SerializationContext(topic, MessageField.VALUE))
    schema = load_schema(source)
    header = b"\xc3\x01" + bytes.fromhex(fingerprint(to_parsing_canonical_form(schema), "CRC-64-AVRO"))
    assert value.startswith(header), f"{value[:10].hex()} is not the single-object header {header.hex()}"
    return fastavro.schemaless_reader(io.BytesIO(value[len(header) :]), schema)


consumer = Consumer({"bootstrap.servers": brokers, "group.id": topic, "enable.partition.eof": True, "fetch.wait.max.ms": 50})
consumer.assign([TopicPartition(topic, 0, OFFSET_BEGINNING)])
current = {}
while not (message := consumer.poll()).error():
    current[message.key()] = message.value()
consumer.close()
print(json.dumps([decode(value) for value in current.values() if value], default=bytes.hex))
