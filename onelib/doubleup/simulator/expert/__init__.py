"""The expert: it lists its plays, describes where each would leave it, and lets a small fitted network choose.

`plays` and `features` use nothing but integers, so the kernel compiles the very functions that run in a browser.
"""
