"""Colours for figures and pages. The hues are Okabe and Ito's, safe for colour-blind readers."""

BLUE = "#0072b2"
VERMILION = "#d55e00"
GREEN = "#009e73"
ORANGE = "#e69f00"
PURPLE = "#cc79a7"
SKY = "#56b4e9"

INK = "#1f2933"
MUTED = "#5f6b76"
RULE = "#e1e5e9"

POSITIVE, NEGATIVE = BLUE, VERMILION
SERIES = (BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY)
