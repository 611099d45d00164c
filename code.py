if __name__ == "__main__":
    problem = None
    try:
        from firmware.main import main

        main()
    except Exception as error:
        problem = error

    # The game has stopped, so blink the LED. This uses none of our other files, because any of them may be missing.
    import time
    import traceback

    import board
    import digitalio
    import supervisor

    supervisor.runtime.autoreload = True  # so that mending a file starts the game again
    for name in "LED LED_R LED_RED LED1".split():
        if hasattr(board, name):
            led = digitalio.DigitalInOut(getattr(board, name))
            while True:
                if problem:  # it is repeated for a console that is opened later
                    traceback.print_exception(problem)
                for is_lit in (True, False) * 20:
                    led.switch_to_output(is_lit)
                    time.sleep(0.25)
    if problem:  # the board has no plain LED, and CircuitPython blinks any other once a program has ended
        raise problem
else:
    # On a desktop this file can hide the standard library's `code`, which pdb and pytest need.
    import runpy
    import sysconfig

    globals().update(runpy.run_path(sysconfig.get_path("stdlib") + "/code.py", run_name=__name__))
