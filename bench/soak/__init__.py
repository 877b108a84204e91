"""A long show with faults throughout. tests/soak plays the same one on the virtual clock."""
