import asyncio

from tui_casino.ui.clock import FASTEST, FrameClock


async def test_the_clock_stops_when_nothing_moves():
    clock, frames, done = FrameClock(), [True, True, False], asyncio.Event()

    def animation():
        if len(frames) == 1:
            done.set()
        return frames.pop(0)

    clock.animate(animation)
    assert clock.running
    await done.wait()
    assert not clock.running


async def test_the_clock_slows_when_frames_come_late_and_recovers():
    clock, now = FrameClock(), asyncio.get_running_loop().time()
    clock._frame(due=now - 1)
    assert clock.interval > FASTEST
    for _ in range(5):
        clock._frame(due=now + 3600)
    assert clock.interval == FASTEST
