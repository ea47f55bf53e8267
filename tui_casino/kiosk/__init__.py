"""Many apps on one house: over SSH, or one after another at a kiosk."""
