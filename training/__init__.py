"""Labelled sets, training and evaluation of the models that Outcrop ships."""
