"""Plots, bars and number lines that any scene may use."""
