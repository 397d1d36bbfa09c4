"""The model that needs no training: the shipped head, before n-grams that know nothing yet."""

import numpy as np

from sentilab import __version__
from sentilab.classifiers import ordinal
from sentilab.classifiers.calibration import Calibration
from sentilab.classifiers.hybrid import Blend
from sentilab.classifiers.starter import Starter, load_starter
from sentilab.features.encoder_files import DEFAULT
from sentilab.features.hashing import HashedNgrams
from sentilab.models import STARTER
from sentilab.models.hashed import HashedScorer
from sentilab.models.held_out import HeldOut
from sentilab.models.hybrid import EncoderStage
from sentilab.models.model import Model
from sentilab.models.predictor import SENTIMENTS
from sentilab.models.record import Record
from sentilab.models.vocabulary import Vocabulary


def starter_model(starter: Starter | None = None) -> Model:
    """It has met none of the user's reviews, so it cannot know how often it errs on them."""
    blend = Blend.of_head((starter or load_starter()).head)
    classes, none = tuple(SENTIMENTS.values()), np.empty(0, np.uint32)
    thresholds = ordinal.Thresholds(np.empty((0, 2, 2), np.float32), np.ones(2))
    unlearnt = dict.fromkeys(classes, 0)
    return Model(
        STARTER,
        classes,
        tuple(SENTIMENTS),
        Record({"classes": 3}, unlearnt, unlearnt, version=__version__),
        Vocabulary(none, np.empty(0, np.float32), 1.0),
        HashedScorer(HashedNgrams(none, 1), thresholds),
        Calibration(blend.log_base, ordinal.belief(3).mean),
        HeldOut(np.zeros((3, 3), int)),
        measurement=None,
        encoder_stage=EncoderStage(DEFAULT, blend, english=True, trained=False),
    )
