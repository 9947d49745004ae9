"""The import path of `FeatureGroup` in every `Classifier` pickle that release 0.3.1 wrote."""

from tnorm.classify.features.terms import FeatureGroup

Use = FeatureGroup
