"""BROKERS TOPIC REGISTRY_URL ID TEXT: publishes a script with a schema of its own that has only the needed fields."""

import json
import sys

from confluent_kafka import Producer
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

brokers, topic, registry, document, text = sys.argv[1:]

fields = [{"name": "text", "type": "string"}, {"name": "id", "type": "string"}]
schema = {"type": "record", "name": "Document", "namespace": "dramatis", "fields": fields}
serialize = AvroSerializer(SchemaRegistryClient({"url": registry}), json.dumps(schema))
producer = Producer({"bootstrap.servers": brokers})
value = serialize({"id": document, "text": text}, SerializationContext(topic, MessageField.VALUE))
producer.produce(topic, key=document, value=value)
print(producer.flush())
