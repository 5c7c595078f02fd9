"""Runs spaCy's small English model as the parser's peer. Reads JSON on standard input and prints JSON."""
import json
import sys
import time
from multiprocessing import get_context

import spacy
from spacy.tokens import Doc

nlp = spacy.load("en_core_web_sm")


def speed(texts, one_in):
    """Counts the tokens of every text, and times the whole pipeline on a share of them."""
    started = time.process_time()
    timed = count_tokens(texts[::one_in])
    rate = timed / (time.process_time() - started)
    return {"tokens": sum(len(nlp.tokenizer(text)) for text in texts), "tokensPerCpuSecond": rate}


def count_tokens(texts):
    return sum(len(doc) for doc in nlp.pipe(texts, batch_size=16))


def two_cores(texts, one_in):
    """Each process keeps its own trees, which is faster than n_process, and so kinder to spaCy."""
    share = texts[::one_in]
    with get_context("fork").Pool(2) as pool:
        started = time.perf_counter()
        pool.map(count_tokens, [share[at : at + 32] for at in range(0, len(share), 32)], chunksize=1)
        return (time.perf_counter() - started) * sum(map(len, texts)) / sum(map(len, share))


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


json.dump({"speed": speed, "two_cores": two_cores, "trees": trees}[sys.argv[1]](*json.load(sys.stdin)), sys.stdout)
