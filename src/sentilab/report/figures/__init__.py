"""The figures of a run, as SVG, PDF and PNG."""
