"""The paper's way of training, in PyTorch: each example is encoded with 8 contrasts of its own.

Usage: relations-recipe.py CHECKPOINT STEPS < tokenised examples. Prints the CPU seconds of a step.
"""

import collections
import json
import random
import sys
import time

import torch
import transformers

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()

BATCH = 32
# A whole batch is 288 sequences, which would take over 20 GB. Its gradient is summed over parts instead.
PART = 2
ADDED_TOKENS = 5
TARGETS = torch.tensor([1, 1, 0, 0, 0.5, 0.5, 0.5, 0.5])

random.seed(1)
examples = json.load(sys.stdin)
by_pair = collections.defaultdict(list)
for each in examples:
    by_pair[each["subject"], each["object"]].append(each)

model = transformers.AutoModel.from_pretrained(sys.argv[1]).train()
model.resize_token_embeddings(model.config.vocab_size + ADDED_TOKENS, mean_resizing=False)
optimiser = torch.optim.AdamW(model.parameters(), lr=3e-5)


def with_contrasts(example):
    same = by_pair[example["subject"], example["object"]]
    inverse = by_pair[example["object"], example["subject"]] or examples
    return [example, *random.choices(same, k=2), *random.choices(inverse, k=2), *random.choices(examples, k=4)]


def add_gradient(part):
    members = [member for example in part for member in with_contrasts(example)]
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(member["ids"]) for member in members], batch_first=True)
    outputs = model(ids, attention_mask=ids != 0).last_hidden_state
    subjects, objects = torch.tensor([member["markers"] for member in members]).T
    rows = torch.arange(len(members))
    vectors = (outputs[rows, subjects] - outputs[rows, objects]).view(len(part), 9, -1)
    dots = (vectors[:, :1] * vectors[:, 1:]).sum(-1)
    loss = torch.nn.functional.binary_cross_entropy_with_logits(dots, TARGETS.expand_as(dots))
    (loss * len(part) / BATCH).backward()


def step(size):
    optimiser.zero_grad()
    for _ in range(size // PART):
        add_gradient(random.sample(examples, PART))
    optimiser.step()


step(PART)
steps, began = int(sys.argv[2]), time.process_time()
for _ in range(steps):
    step(BATCH)
print((time.process_time() - began) / steps)
