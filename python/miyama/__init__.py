"""Miyama is a program. This package only finds it, for `python -m miyama`."""
