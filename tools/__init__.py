"""The tools for whoever changes the solver: ./dev check, ./dev faults and ./dev bench."""
