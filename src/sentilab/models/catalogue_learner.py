"""Fits a model of the catalogue as a study does, and reduces it to what a file can hold."""

from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, identity
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from sentilab.classifiers import katz
from sentilab.classifiers.arpa import write_arpa
from sentilab.classifiers.calibration import Belief, positions
from sentilab.classifiers.linear import LinearScorer
from sentilab.classifiers.online import OnlineClassifier
from sentilab.config.schema import Settings
from sentilab.errors import SentilabError
from sentilab.experiment.components import component
from sentilab.experiment.estimators import fit_all, scores_of
from sentilab.experiment.fitting import Answers, Fitted, Options, choose
from sentilab.experiment.folds import Fold
from sentilab.experiment.mined import mine_as_cui
from sentilab.experiment.tokenizing import tokenized
from sentilab.features.ngrams import ROOT, Ngrams
from sentilab.features.selection import cui_columns
from sentilab.features.tfidf import TfidfVectorizer
from sentilab.kernels import Array
from sentilab.models import privacy
from sentilab.models.catalogue import entry_name
from sentilab.models.exact import ExactScorer, language_models
from sentilab.models.labelled import Labelled
from sentilab.models.scoring import Scores
from sentilab.text.tokens import Tokens


class CatalogueLearner:
    def __init__(self, settings: Settings, name: str, data: Labelled) -> None:
        self.settings, self.data = settings, data
        self.entry = settings.models[entry_name(settings, name)]
        features: Any = settings.features[self.entry.features or ""]
        self.features = features
        tokenizer = settings.tokenizers[features.tokenizer]
        self.tokens = tokenized([data.texts], **tokenizer.arguments)
        stop_words = sorted(ENGLISH_STOP_WORDS) if tokenizer.remove_stop_words else []
        self.reader = ExactScorer((), tokenizer.style, tuple(stop_words), tokenizer.last)
        for limit in self.entry.max_rows, self.features.max_rows:
            if limit and len(data) > limit:
                raise SentilabError(
                    f"The classifier {name!r} takes at most {limit:,} reviews, and there are "
                    f"{len(data):,}. Use the default, which has no limit."
                )

    def fit(self, train: Array, test: Array) -> tuple[ExactScorer, Scores]:
        scorer = self._scorer(train, self.entry.options | self._chosen(train))
        if scorer.is_linear:
            heads = [privacy.redacted(head, self._witnesses(train)) for head in scorer.heads]
            masked = any(w[0] == privacy.MASK and w[1:] for w in heads[0].ngrams.words)
            scorer = replace(scorer, heads=tuple(heads), masked=masked)
        if self.features.method == "ngrams":
            scorer = self._centred(scorer, train)
        return scorer, scorer.token_scores(self.tokens[test])

    def belief(self, signals: Array) -> Belief:
        """That a standard deviation of a score is worth about one in log-odds, for its class."""
        classes, spread = len(self.data.classes), signals[:, :-1].std(axis=0)
        spread[spread == 0] = 1
        towards = positions(2)[None] if classes == 2 else (np.eye(classes) - 1 / classes) / 2
        slopes = 2 * towards / spread[:, None]
        intercepts = -signals[:, :-1].mean(axis=0) @ slopes
        return Belief(np.vstack([slopes, intercepts]), np.append(0.5 * spread**2, 1e-4))

    def _chosen(self, train: Array) -> Options:
        if not self.entry.choose:
            return {}
        labels, groups = self.data.labels, self.data.groups[0]
        whole = Fold(0, train, train[:0], labels[train], groups[train])
        inner = whole.inner(self.settings.validation, self.settings.seed)

        def fit(fold: Fold, options: Options) -> Fitted:
            signals, _ = self._scorer(fold.train, options).token_scores(self.tokens[fold.test])
            scores = signals[:, 0] if signals.shape[1] == 2 else signals[:, :-1]
            return Fitted(lambda: Answers.by_score(scores))

        return choose(
            fit, inner, labels[inner.test], self.entry.options, self.entry.choose
        ).settings

    def _scorer(self, train: Array, options: Options) -> ExactScorer:
        if self.features.method == "language_model":
            return replace(self.reader, heads=(self._language_models(train),), **options)
        tokens, classes = self.tokens[train], len(self.data.classes)
        present, labels = np.unique(self.data.labels[train], return_inverse=True)
        fit = {"tokens": self._on_tokens, "ngrams": self._on_ngrams, "tfidf": self._on_tfidf}
        heads = fit[self.features.method](tokens, labels, options)
        if classes > 2:  # a rating that none of these reviews has gets no score
            own = dict(zip(present, [_times(heads[0], -1), *heads][-len(present) :], strict=True))
            heads = [own.get(label) or _times(heads[0], 0) for label in range(classes)]
        return replace(self.reader, heads=tuple(heads))

    def _on_tokens(self, tokens: Tokens, labels: Array, options: Options) -> list[LinearScorer]:
        fitted = self._estimators(tokens, labels, options | {"probability": False})
        return [estimator.scorer_ for estimator in fitted]

    def _on_ngrams(self, tokens: Tokens, labels: Array, options: Options) -> list[LinearScorer]:
        ngrams, rows, _ = mine_as_cui(tokens, **self.features.arguments)
        columns = cui_columns(ngrams, rows, labels, self.entry.order, self.entry.top)
        heads = []
        for slopes, bias in self._lines(rows.select(columns=columns), labels, options):
            weights = np.zeros(len(ngrams), np.float32)
            weights[columns] = slopes
            heads.append(LinearScorer(ngrams, weights, bias))
        return heads

    def _on_tfidf(self, tokens: Tokens, labels: Array, options: Options) -> list[LinearScorer]:
        tfidf = TfidfVectorizer(**self.features.arguments).fit(tokens)
        last, idf = np.arange(len(tfidf.words_), dtype=np.int32), tfidf.idf_.astype(np.float32)
        words = Ngrams(np.full_like(last, ROOT), last, tfidf.words_)
        lines = self._lines(tfidf.transform(tokens), labels, options)
        if (self.entry.classifier or "").endswith("BernoulliNB"):  # it sees only presence
            return [LinearScorer(words, slopes, bias) for slopes, bias in lines]
        return [
            LinearScorer(words, slopes * idf, bias, idf, sublinear=True) for slopes, bias in lines
        ]

    def _lines(self, rows: Any, labels: Array, options: Options) -> list[tuple[Array, float]]:
        """The slopes and bias of each score, read off the rows with one feature and with none."""
        width, classes = rows.shape[1], labels.max() + 1
        if not width:
            return [(np.empty(0, np.float32), 0.0)] * (1 if classes == 2 else classes)
        probes = csr_matrix(identity(width + 1, format="csr")[:, :width])
        scores = np.atleast_2d(scores_of(self._estimators(rows, labels, options), probes).T)
        return [((each[:-1] - each[-1]).astype(np.float32), float(each[-1])) for each in scores]

    def _estimators(self, rows: Any, labels: Array, options: Options) -> list[Any]:
        classifier = self.entry.classifier or ""
        if hasattr(rows, "to_scipy") and not issubclass(component(classifier), OnlineClassifier):
            rows = rows.to_scipy()
        return fit_all(classifier, options, self.settings.seed, rows, labels)

    def _language_models(self, train: Array) -> Any:
        from sentilab.classifiers.language_model import LanguageModelClassifier

        options = LanguageModelClassifier(**self.features.arguments)
        witnesses = self._witnesses(train)
        words = katz.vocabulary(self.tokens[train], options.vocabulary_size)
        words = privacy.public_words(words, witnesses)
        marked = katz.with_markers(witnesses.in_vocabulary(words, unknown=katz.UNK))
        texts = []
        for label in 0, 1:
            own = self.tokens[train[self.data.labels[train] == label]]
            model = katz.estimate(own, words, options.order, options.prune)
            write_arpa(privacy.pruned(model, marked), text := BytesIO())
            texts.append(text.getvalue())
        return language_models(*texts)

    def _centred(self, scorer: ExactScorer, train: Array) -> ExactScorer:
        """An online learner's last steps shift all its scores, so a calibration made for one fit
        would not suit the next. Zero is put midway between the classes."""
        signals, labels = scorer.token_scores(self.tokens[train]).signals, self.data.labels[train]
        middle = np.mean([signals[labels == label].mean(axis=0) for label in np.unique(labels)], 0)
        heads = (
            replace(h, bias=h.bias - float(m)) for h, m in zip(scorer.heads, middle, strict=False)
        )
        return replace(scorer, heads=tuple(heads))

    def _witnesses(self, train: Array) -> Tokens:
        """One of each group of near-copies, for a review that was posted twice is still one."""
        return self.tokens[train[np.unique(self.data.copies[train], return_index=True)[1]]]


def _times(head: LinearScorer, factor: int) -> LinearScorer:
    return replace(head, weights=head.weights * np.float32(factor), bias=head.bias * factor)
