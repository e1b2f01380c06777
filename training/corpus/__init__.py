"""Turns documents into text to train on."""
