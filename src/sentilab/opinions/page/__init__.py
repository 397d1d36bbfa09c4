"""The page of `sentilab summarize`: one file that works offline."""
