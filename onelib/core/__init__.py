"""What both games share. Nothing here knows either game."""

import time

IMPORTED_AT = time.time()  # a source file changed after this may differ from the code that is running
