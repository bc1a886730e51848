"""Exact search, why a pass is lost, odds and review."""
