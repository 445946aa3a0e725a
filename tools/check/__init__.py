"""./dev check: what the harness can say about one change to the solver."""
