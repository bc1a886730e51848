"""Runs in the kernel before a submission does, so that a runaway cell costs only itself.

It guards against accidents, such as a search with no visited set. It is not a sandbox.
"""


def set_up(shell, seconds=30, megabytes=500, characters=300_000):
    """Give each statement of a cell so many `seconds`, and each cell `characters` of output.

    A cell is also interrupted once the kernel holds so many `megabytes`. All is inside this
    function, since the names outside it are shared with the student's code.
    """
    import gc
    import sys
    import threading
    import time
    import traceback
    from _thread import interrupt_main
    from functools import partial

    import psutil  # ipykernel needs it too

    from lucie_widget.core.limits import Limit

    process, stdout = psutil.Process(), sys.stdout
    run_code, publish = shell.run_code, shell.display_pub.publish
    most_memory, printed = None, 0

    def run_limited(code, result=None, *, async_=False):
        if not async_ and "Marker" not in code.co_names:  # a check has limits of its own
            shell.limited = partial(Limit(seconds=seconds).run, exec, code, shell.user_ns)
            code = compile("get_ipython().limited()", "<marking>", "exec")
        return run_code(code, result, async_=async_)

    def start_cell(info):
        nonlocal most_memory, printed
        # An earlier cell may have kept what it took.
        most_memory, printed = max(megabytes * 1e6, process.memory_info().rss + 50e6), 0

    def end_cell(result):
        nonlocal most_memory
        most_memory = None
        error = result and result.error_in_exec
        if error:  # IPython keeps the error, and with it every variable of the runaway function
            traceback.clear_frames(error.__traceback__)
            gc.collect()

    def watch_memory():
        while True:
            time.sleep(0.05)
            if (most := most_memory) and process.memory_info().rss > most:
                interrupt_main()
                stdout.write(f"\nThis cell was stopped: it took over {megabytes} MB of memory.\n")
                time.sleep(1)  # time to unwind, before it is interrupted again

    def has_room(output):
        nonlocal printed
        printed += len(str(output))
        return printed <= characters

    class ShortOutput:
        def write(self, text):
            return stdout.write(text) if has_room(text) else len(text)

        def __getattr__(self, name):
            return getattr(stdout, name)

    def short_display(data, *args, **keywords):
        if has_room(data):
            publish(data, *args, **keywords)

    shell.run_code, shell.display_pub.publish = run_limited, short_display
    # nbgrader gives no marks to a cell that writes to standard error, as a mere warning does.
    sys.stdout = sys.stderr = ShortOutput()
    shell.ask_exit = lambda: None  # else a stray exit() would cost every part
    shell.events.register("pre_run_cell", start_cell)
    shell.events.register("post_run_cell", end_cell)
    threading.Thread(target=watch_memory, daemon=True).start()


set_up(get_ipython())  # noqa: F821 (IPython provides it)
