"""Sentiment classification studies you can defend, and models you can use."""
