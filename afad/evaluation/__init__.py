"""Scores afad, or any system's output, against a vocalized reference."""

from afad.evaluation.evaluator import evaluate
from afad.evaluation.report import Group, Mistake, Rates, Report

__all__ = ["Group", "Mistake", "Rates", "Report", "evaluate"]
