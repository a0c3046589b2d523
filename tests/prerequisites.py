"""What a test needs of the machine. CI must have it all, so there a lack is a failure."""

import os
import shutil

import pytest


def give_up(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def program(name):
    return shutil.which(name) or give_up(f"there is no {name} on the PATH")
