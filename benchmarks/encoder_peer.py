"""The encoder's peers, in a Python that has torch, transformers, setfit and vaderSentiment.

Reads a job from standard input and writes its answers, both as JSON. Imports nothing of sentilab.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

PIPELINE = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def timed(work: Callable[[], Any]) -> dict[str, Any]:
    started = time.process_time()
    return {"answers": work(), "seconds": time.process_time() - started}


def for_each(corpora: dict[str, list[str]], answer: Callable[[str], int]) -> dict[str, Any]:
    return {name: timed(partial(list, map(answer, texts))) for name, texts in corpora.items()}


def vader(corpora: dict[str, list[str]]) -> dict[str, Any]:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    score = SentimentIntensityAnalyzer().polarity_scores
    return for_each(corpora, lambda text: int(score(text)["compound"] > 0))


def pipeline(corpora: dict[str, list[str]]) -> dict[str, Any]:
    """As it comes, but for truncation, without which a long review is an error."""
    import transformers

    classify = transformers.pipeline("sentiment-analysis", model=PIPELINE)
    classify("Warm up.")
    return for_each(corpora, lambda t: int(classify(t, truncation=True)[0]["label"] == "POSITIVE"))


def vectors(model: str, texts: list[str]) -> dict[str, Any]:
    """In full precision, and with that library's own tokenizer."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, network = AutoTokenizer.from_pretrained(model), AutoModel.from_pretrained(model)

    @torch.no_grad()
    def pooled(text: str) -> list[float]:
        states = network(**tokenizer(text, return_tensors="pt")).last_hidden_state
        return torch.nn.functional.normalize(states.mean(dim=1))[0].tolist()

    return timed(lambda: [pooled(text) for text in texts])


def setfit(folder: str, train: list[str], labels: list[int], texts: list[str]) -> dict[str, Any]:
    """Only training is timed. It draws a quarter of its usual 20 pairs an example."""
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments

    model = SetFitModel.from_pretrained(folder)
    with TemporaryDirectory() as scratch:
        how = TrainingArguments(scratch, num_iterations=5, save_strategy="no", report_to="none")
        examples = Dataset.from_dict({"text": train, "label": labels})
        seconds = timed(Trainer(model, how, train_dataset=examples).train)["seconds"]
    return {"answers": model.predict(texts).tolist(), "seconds": seconds}


if __name__ == "__main__":
    os.environ["OMP_NUM_THREADS"] = "1"
    peer = {each.__name__: each for each in (vader, pipeline, vectors, setfit)}[sys.argv[1]]
    with redirect_stdout(sys.stderr):
        result = peer(**json.load(sys.stdin))
    json.dump(result, sys.stdout)
