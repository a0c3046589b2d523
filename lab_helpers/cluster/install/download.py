"""Installs one conda package. Run as a module, with a channel, a spec and a prefix.

With only a channel and a package's name, it prints that package's versions.
The progress bar goes to standard error, and the reason for a failure to standard output.
"""

import asyncio
import os
import sys

from rattler import Gateway, Platform, VirtualPackage, install, solve

from lab_helpers.cluster.home import cache_dir


def _gateway() -> Gateway:
    return Gateway(cache_dir=cache_dir() / "repodata")


async def _print_versions(channel: str, name: str) -> None:
    found = await _gateway().query([channel], [Platform.current()], [name], recursive=False)
    print(*{str(record.version) for records in found for record in records}, flush=True)


async def _install(channel: str, spec: str, prefix: str) -> None:
    records = await solve(
        [channel],
        [spec],
        gateway=_gateway(),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=cache_dir() / "packages", show_progress=True)


def _main() -> int:
    try:
        arguments = sys.argv[1:]
        asyncio.run(_install(*arguments) if arguments[2:] else _print_versions(*arguments))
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
