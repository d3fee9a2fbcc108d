"""After a browser test, Playwright's event loop holds the main thread, so another loop needs its own."""

from concurrent.futures import ThreadPoolExecutor


def in_a_thread(function, *arguments):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()
