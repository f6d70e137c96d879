"""Builds the data files of the offline atlas; docs/atlas.md describes them."""
