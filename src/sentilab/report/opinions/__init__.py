"""The page of `sentilab summarize`."""
