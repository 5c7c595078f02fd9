"""Runs spaCy's small English model as the parser's peer. Reads JSON on standard input and prints JSON."""
import json
import sys
import time

import spacy
from spacy.tokens import Doc

nlp = spacy.load("en_core_web_sm")


def speed(texts, one_in):
    """Counts the tokens of every text, and times the whole pipeline on a share of them."""
    started = time.process_time()
    timed = sum(len(doc) for doc in nlp.pipe(texts[::one_in], batch_size=16))
    rate = timed / (time.process_time() - started)
    return {"tokens": sum(len(nlp.tokenizer(text)) for text in texts), "tokensPerCpuSecond": rate}


def universal_arc(token):
    """Only the arcs that carry roles are mapped. spaCy hangs a noun from its preposition, and UD from the verb."""
    if token.dep_ == "pobj" and token.head.dep_ in ("prep", "dative", "agent"):
        return token.head.head, "obl:agent" if token.head.dep_ == "agent" else "obl"
    return token.head, {"nsubjpass": "nsubj:pass", "dobj": "obj", "dative": "iobj"}.get(token.dep_, token.dep_)


def word_of(token):
    head, relation = universal_arc(token)
    return {"text": token.text, "tag": token.pos_, "head": -1 if head == token else head.i, "relation": relation}


def trees(sentences):
    docs = (Doc(nlp.vocab, words=words, sent_starts=[True] + [False] * (len(words) - 1)) for words in sentences)
    return [[word_of(token) for token in doc] for doc in nlp.pipe(docs)]


json.dump({"speed": speed, "trees": trees}[sys.argv[1]](*json.load(sys.stdin)), sys.stdout)
