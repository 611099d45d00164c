if __name__ == "__main__":
    from firmware.main import main

    main()
else:
    # On a desktop this file can hide the standard library's `code`, which pdb and pytest need.
    import runpy
    import sysconfig

    globals().update(runpy.run_path(sysconfig.get_path("stdlib") + "/code.py", run_name=__name__))
