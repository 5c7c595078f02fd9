"""Times tomotopy's LDA on one core. Reads [documents, topics, warm-up sweeps, timed sweeps] and prints JSON."""
import json
import sys
import time

import tomotopy

documents, topics, warm_up, sweeps = json.load(sys.stdin)
model = tomotopy.LDAModel(k=topics, seed=1)
model.optim_interval = 0
for words in documents:
    model.add_doc(words)
model.train(warm_up, workers=1, parallel=tomotopy.ParallelScheme.NONE)
started = time.process_time()
model.train(sweeps, workers=1, parallel=tomotopy.ParallelScheme.NONE)
milliseconds = 1000 * (time.process_time() - started) / sweeps
json.dump({"name": f"tomotopy {tomotopy.__version__} ({tomotopy.isa})", "value": round(milliseconds, 1)}, sys.stdout)
