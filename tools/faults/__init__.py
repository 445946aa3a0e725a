"""Measures the properties and the fuzz campaign on faults planted in the solver."""
