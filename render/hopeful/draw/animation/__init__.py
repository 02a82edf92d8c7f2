"""Scenes yield frames, and each format has one writer."""
