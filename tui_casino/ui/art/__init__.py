"""Drawing with cells and half blocks. Nothing here knows of widgets."""
