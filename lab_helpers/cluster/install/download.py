"""Installs one conda package. Run as a module, with a channel, a spec and a prefix.

The progress bar goes to standard error, and the reason for a failure to standard output.
"""

import asyncio
import os
import sys

from rattler import Gateway, VirtualPackage, install, solve

from lab_helpers.cluster.home import cache_dir


async def _install(channel: str, spec: str, prefix: str) -> None:
    records = await solve(
        [channel],
        [spec],
        gateway=Gateway(cache_dir=cache_dir() / "repodata"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=cache_dir() / "packages", show_progress=True)


def _main() -> int:
    try:
        asyncio.run(_install(*sys.argv[1:]))
    except KeyboardInterrupt:
        return 130
    except Exception as error:  # rattler's errors share no base class
        print(error, flush=True)
        return 1
    return 0


if __name__ == "__main__":
    # rattler's threads outlive the call, and now and then crash a Python that is shutting down:
    # https://github.com/PyO3/pyo3-async-runtimes/issues/40
    os._exit(_main())
