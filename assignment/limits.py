"""Runs in the kernel before a submission does, and stops any cell that runs away.

It guards against accidents, such as a search with no visited set. It is not a sandbox.
"""


def set_limits(shell, seconds=20, megabytes=500, characters=300_000):
    """Give each cell so many `seconds` of processor time, and `characters` of output.

    A cell is also interrupted once the kernel holds so many `megabytes`. All is inside this
    function, since the names outside it are shared with the student's code.
    """
    import gc
    import sys
    import threading
    import time
    import traceback
    from _thread import interrupt_main

    import psutil  # ipykernel needs it too

    process, real_stdout = psutil.Process(), sys.stdout
    deadline = most_memory = None  # while no cell is running
    printed = 0

    def memory():
        return process.memory_info().rss / 1e6

    def start_cell(info):
        nonlocal deadline, most_memory, printed
        most_memory = max(megabytes, memory() + 50)  # an earlier cell may have kept what it took
        deadline, printed = time.process_time() + seconds, 0

    def end_cell(result):
        nonlocal deadline
        deadline = None
        error = result and result.error_in_exec
        if error:  # IPython keeps the error, and with it every variable of the runaway function
            traceback.clear_frames(error.__traceback__)
            gc.collect()

    def watch():
        while True:
            time.sleep(0.05)
            if (limit := deadline) is None:
                continue
            if time.process_time() > limit:
                stop(f"it took over {seconds} s of processor time")
            elif memory() > most_memory:
                stop(f"it took over {megabytes} MB of memory")

    def stop(reason):
        interrupt_main()
        real_stdout.write(f"\nThis cell was stopped: {reason}.\n")
        time.sleep(1)  # time to unwind, before it is interrupted again

    class ShortOutput:
        """Standard output that drops what a cell prints beyond its share."""

        def write(self, text):
            nonlocal printed
            printed += len(text)
            return real_stdout.write(text) if printed <= characters else len(text)

        def __getattr__(self, name):
            return getattr(real_stdout, name)

    def short_display(data, *args, **keywords):
        nonlocal printed
        printed += len(str(data))
        if printed <= characters:
            real_display(data, *args, **keywords)

    real_display, shell.display_pub.publish = shell.display_pub.publish, short_display
    # nbgrader gives no marks to a cell that writes to standard error, as a mere warning does.
    sys.stdout = sys.stderr = ShortOutput()
    shell.ask_exit = lambda: None  # else a stray exit() would cost every part
    shell.events.register("pre_run_cell", start_cell)
    shell.events.register("post_run_cell", end_cell)
    threading.Thread(target=watch, daemon=True).start()


set_limits(get_ipython())  # noqa: F821 (IPython provides it)
