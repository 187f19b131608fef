"""The XML in which FeatureIDE saves a feature model."""

import re

from citengine.formats.featureide.reader import read_featureide
from citengine.formats.interface import Evidence, Language, Sample
from citengine.formats.syntax.features import TREE_LOSS
from citengine.formats.syntax.markup import root_tag


def _detect(sample: Sample) -> Evidence:
    is_model = root_tag(sample.text) in ("featureModel", "extendedFeatureModel")
    return Evidence.ROOT if is_model else Evidence.NONE


FEATUREIDE = Language(
    name="featureide",
    title="FeatureIDE XML",
    extensions=("xml",),
    detect=_detect,
    read=read_featureide,
    comment=re.compile(r"(<!--|<description>|<c>)"),
    loss=TREE_LOSS,
)
