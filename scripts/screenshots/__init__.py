"""Photograph every screen at each size, and count its words: python -m scripts.screenshots FOLDER"""
