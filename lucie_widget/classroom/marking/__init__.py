"""Judging a student's search function by what its algorithm guarantees."""
