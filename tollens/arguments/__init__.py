"""Argument mining with Logic Tensor Networks."""
