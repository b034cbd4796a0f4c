"""An event loop whose time is simulated, so that tests of clocks are exact and take no time."""

import asyncio
import functools
import selectors

EPOCH = 1_000_000.0


class VirtualLoop(asyncio.SelectorEventLoop):
    """It jumps to the next timer. Work for a thread is done at once, and takes what it `spend`s."""

    def __init__(self):
        self.now = self.spent = 0.0
        loop = self

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                assert timeout is not None, "every task waits, and no timer is set"
                assert loop.now < 100_000, "the test waits for what never comes"
                if not (ready := super().select(0)):
                    loop.now += timeout
                return ready

        super().__init__(Selector())

    def time(self):
        return self.now

    def call_at(self, when, *arguments, **keywords):
        # As on a real clock, some time passes in any wait.
        return super().call_at(when + 1e-6, *arguments, **keywords)

    def run_in_executor(self, executor, work, *arguments):
        future, self.spent = self.create_future(), 0.0
        try:
            settle = functools.partial(future.set_result, work(*arguments))
        except Exception as error:
            settle = functools.partial(future.set_exception, error)
        self.call_later(self.spent, lambda: future.cancelled() or settle())
        return future


def spend(seconds):
    asyncio.get_running_loop().spent += seconds


def clock():
    return EPOCH + asyncio.get_running_loop().time()


def elapsed():
    return round(asyncio.get_running_loop().time(), 2)


def simulate(coroutine):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(coroutine)


def simulated(test):
    """Make an async test a plain one."""

    @functools.wraps(test)
    def run(*arguments, **keywords):
        simulate(test(*arguments, **keywords))

    return run
