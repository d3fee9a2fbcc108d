"""The page of games and courses, and its two hosts: a browser's own Python, and `onelib play`. See docs/site.md."""
