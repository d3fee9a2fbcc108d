"""Runs as each kernel starts. Widgets print a callback's error and carry on; this makes it fail the cell."""


def _fail_on_shown_errors():
    import os
    import sys
    import traceback

    from IPython import get_ipython

    shell = get_ipython()
    show, shown = shell.showtraceback, []

    def record(exc_tuple=None, *args, **kwargs):
        error = (exc_tuple or sys.exc_info())[1]
        shown.append(error)
        # A click in a browser belongs to no cell, so browser tests read this file instead.
        if log := os.environ.get("ONELIB_TEST_ERROR_LOG"):
            with open(log, "a", encoding="utf-8") as file:
                traceback.print_exception(error, file=file)
        return show(exc_tuple, *args, **kwargs)

    def fail_cell(result):
        if shown and result.success:
            error = result.error_in_exec = shown[0]
            show((type(error), error, error.__traceback__))  # in the cell's own output, where nbmake looks
        shown.clear()

    shell.showtraceback = record
    shell.events.register("post_run_cell", fail_cell)


_fail_on_shown_errors()
del _fail_on_shown_errors
