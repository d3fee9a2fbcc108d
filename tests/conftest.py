from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# These need no browser or kernel, and little compiling.
QUICK = (
    "tests/oneup/engine/",
    "tests/doubleup/engine/",
    "tests/doubleup/decks/",
    "tests/records/",
    "tests/progress/",
    "tests/course/",
    "tests/interface/",
    "tests/panels/test_",
)
# The first two compile a game each, side by side, so no two workers compile the same code. Then the slowest files.
FIRST = ("notebooks/03", "notebooks/06", "tests/browser/test_site", "tests/browser/", "notebooks/", "tests/oneup/")


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: the selection for daily work")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in FIRST])


def pytest_itemcollected(item):
    if item.nodeid.startswith(QUICK):
        item.add_marker("quick")
