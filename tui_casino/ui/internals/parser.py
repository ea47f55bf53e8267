"""Textual has no public way to read a terminal's input."""

from textual._xterm_parser import XTermParser as XTermParser
